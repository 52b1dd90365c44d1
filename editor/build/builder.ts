import { computed, signal } from "@preact/signals";
import { type TextPath, withCopyAt, withoutValueAt, withValueAt } from "../../runtime/scene/index";
import type { Triple } from "../../runtime/simulation/index";
import { InputError, isE2Name, isSceneName } from "../../runtime/text/index";
import { firstUnusedName } from "../project/paths";
import { CHIP_SCRIPT, E2_CHIP_SCRIPT } from "../project/starters";
import type { Workbench } from "../workbench/workbench";
import { type Plan, planRemoval, planRename } from "./refactor/project-edits";
import { type Entry, type Kind, kindOf, readScene, type SceneData, valueAt } from "./refactor/scene-references";
import { LOOSE_PARTS, PART_STARTS, SHAPES } from "./templates";
import { Transactions } from "./transactions";

/** A body has one of these settings or the other. */
const RIVALS: Readonly<Record<string, string>> = { mass: "density", density: "mass" };

/** Between a new or copied body and the last, in units. */
const SPACING = 64;

/** Changes the scene by changing its text, which stays the one source. Each change resolves to whether it was made. */
export class Builder {
  /** Undefined if what runs is no scene, or its text is not sound. */
  readonly scene = computed(() => {
    const entry = this.bench.entry.value;
    return isSceneName(entry) ? readScene(this.bench.workspace.text(entry) ?? "") : undefined;
  });
  readonly gizmoMode = signal<"translate" | "rotate">("translate");
  readonly snapping = signal(true);
  readonly transactions: Transactions;

  constructor(private readonly bench: Workbench) {
    this.transactions = new Transactions(bench);
  }

  /** The selected thing, if the scene's file has it. */
  get selection(): { kind: Kind; name: string; entry: Entry } | undefined {
    const [scene, name] = [this.scene.value, this.bench.playback.selected.value];
    const kind = scene && name !== undefined ? kindOf(scene, name) : undefined;
    return kind && name !== undefined ? { kind, name, entry: scene?.[kind]?.[name] as Entry } : undefined;
  }

  /** Undefined removes the setting. `container` is what the list or object around the setting begins as, if the scene lacks it. */
  set(path: TextPath, value: unknown, container?: unknown): Promise<boolean> {
    return this.#edit((text, scene) => {
      if (value === undefined) return { text: withoutValueAt(text, path) };
      const [above, [kind, name, key]] = [path.slice(0, -1), path];
      const isMissing = container !== undefined && valueAt(scene, above) === undefined;
      const edited = withValueAt(isMissing ? withValueAt(text, above, container) : text, path, value);
      const rival = kind === "bodies" && RIVALS[key];
      if (!rival || valueAt(scene, [...above, rival]) === undefined) return { text: edited };
      const summary = `The ${key} of ${name} now decides its ${rival}, which removed`;
      const details = [`"${rival}": ${valueAt(scene, [...above, rival])}`];
      return { text: withoutValueAt(edited, [...above, rival]), summary, details };
    });
  }

  append(list: TextPath, item: Entry): Promise<boolean> {
    return this.#edit((text, scene) => {
      const items = (valueAt(scene, list) ?? []) as unknown[];
      return { text: withValueAt(text, list, [...items, item]) };
    });
  }

  addBody(shape: keyof typeof SHAPES): Promise<boolean> {
    return this.#add("bodies", shape, ({ bodies = {} }) => ({
      ...SHAPES[shape],
      pos: [0, SPACING * Object.keys(bodies).length, 24],
      mass: 100,
    }));
  }

  addPart(type: string): Promise<boolean> {
    return this.#add("parts", type, () => ({
      type,
      on: LOOSE_PARTS.includes(type) ? undefined : this.#carrier,
      ...PART_STARTS[type],
    }));
  }

  addJoint(type: string): Promise<boolean> {
    return this.#add("joints", type, ({ bodies = {} }) => {
      const a = this.#carrier;
      if (a === undefined) throw new InputError("A joint needs a body. Add one first.");
      return { type, a, b: Object.keys(bodies).findLast((name) => name !== a) ?? "world" };
    });
  }

  addChip(): Promise<boolean> {
    const { workspace, documents, folder } = this.bench;
    // A new chip is in the language that the user is writing.
    const isE2 = documents.tabs.value.some(isE2Name);
    let [name, script] = ["", ""];
    return this.#edit(
      (text) => {
        name = this.#freeName("chip");
        script = firstUnusedName(
          (n) => `chip${n}.${isE2 ? "e2" : "ts"}`,
          (each) => workspace.isTaken(folder + each),
        );
        const files = { [script]: isE2 ? E2_CHIP_SCRIPT : CHIP_SCRIPT };
        return { text: withValueAt(text, ["chips", name], { script, on: this.#carrier }), files };
      },
      () => {
        this.#select(name);
        documents.show(folder + script);
      },
    );
  }

  async duplicate(): Promise<boolean> {
    if (!this.selection) return false;
    const { kind, name } = this.selection;
    return this.#insert(name.replace(/\d+$/, ""), (text, copy, scene) => {
      const copied = withCopyAt(text, [kind, copy], [kind, name]);
      if (kind !== "bodies" && kind !== "ragdolls") return copied;
      const pos = scene[kind]?.[name].pos;
      const [x, y, z] = Array.isArray(pos) ? (pos as Triple) : [0, 0, 0];
      return withValueAt(copied, [kind, copy, "pos"], [x, y + SPACING, z]);
    });
  }

  async rename(to: string): Promise<boolean> {
    const { transactions } = this;
    const from = this.selection?.name;
    if (from === undefined || from === to) return false;
    return transactions.commit(
      async (source) => {
        if (!/^[A-Za-z_]\w{0,63}$/.test(to))
          throw new InputError(
            "A name has up to 64 letters (A to Z), digits and underscores, and starts with no digit.",
          );
        if (this.#isTaken(to)) throw new InputError(`The name "${to}" is taken.`);
        if (!this.#isTaken(from)) return { files: {} };
        const project = await transactions.projectOf(source);
        const plan = planRename(project, from, to);
        const touchesScripts = Object.keys(plan.files).length > 1;
        return touchesScripts ? planRename(project, from, to, await transactions.scriptsSharedOver(from)) : plan;
      },
      () => this.bench.playback.selected.value === from && this.#select(to),
    );
  }

  async remove(): Promise<boolean> {
    const { transactions } = this;
    const name = this.selection?.name;
    if (name === undefined) return false;
    return transactions.commit(
      async (source) => (this.#isTaken(name) ? planRemoval(await transactions.projectOf(source), name) : { files: {} }),
      () => this.bench.playback.selected.value === name && this.#select(undefined),
    );
  }

  /** The body for a new thing to go on: the selected one, or the one that the selection is on, or else the first. */
  get #carrier(): string | undefined {
    const { name, entry } = this.selection ?? {};
    const bodies = Object.keys(this.scene.value?.bodies ?? {});
    return (
      ([name, entry?.on, entry?.a].find((each) => bodies.includes(each as string)) as string | undefined) ?? bodies[0]
    );
  }

  #select(name: string | undefined): void {
    this.bench.playback.selected.value = name;
  }

  #isTaken(name: string): boolean {
    return name === "world" || name === "__proto__" || kindOf(this.scene.value ?? {}, name) !== undefined;
  }

  #freeName(stem: string): string {
    return firstUnusedName(
      (n) => stem + n,
      (each) => this.#isTaken(each),
    );
  }

  #add(kind: Kind, stem: string, entryFor: (scene: SceneData) => Entry): Promise<boolean> {
    return this.#insert(stem, (text, name, scene) => withValueAt(text, [kind, name], entryFor(scene)));
  }

  /** Gives a new thing a free name, and selects the thing. */
  #insert(stem: string, edit: (text: string, name: string, scene: SceneData) => string): Promise<boolean> {
    let name = "";
    return this.#edit(
      (text, scene) => {
        name = this.#freeName(stem);
        return { text: edit(text, name, scene) };
      },
      () => this.#select(name),
    );
  }

  #edit(
    edit: (text: string, scene: SceneData) => Partial<Plan> & { text: string },
    onWrite?: () => void,
  ): Promise<boolean> {
    return this.transactions.commit(({ entry, files }) => {
      if (!this.scene.value) throw new InputError("The scene's text has a mistake.");
      const { text, ...plan } = edit(files[entry], this.scene.value);
      return { ...plan, files: { ...plan.files, [entry]: text } };
    }, onWrite);
  }
}
