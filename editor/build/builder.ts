import { computed, signal } from "@preact/signals";
import {
  type JsonObject,
  type JsonSchema,
  type Kind,
  referencesIn,
  schemaAt,
  type TextPath,
  valueAt,
  withCopyAt,
  withoutValueAt,
  withValueAt,
} from "../../runtime/scene/index";
import type { Triple } from "../../runtime/simulation/index";
import { InputError, isE2Name, isSceneName } from "../../runtime/text/index";
import { firstUnusedName } from "../project/paths";
import { CHIP_SCRIPT, E2_CHIP_SCRIPT } from "../project/starters";
import type { Workbench } from "../workbench/workbench";
import { type ProjectEdit, planRemoval, planRename } from "./refactor/project-edits";
import { kindOf, readScene, type SceneJson } from "./refactor/scene-json";
import { BODY_TEMPLATES, PART_TEMPLATES } from "./templates";
import { Transactions } from "./transactions";

/** The distance from one new or copied body to the next, in units. */
const SPACING = 64;

/**
 * The Build panel's commands. Each one edits the scene's text, which is the only copy of the scene, and resolves to
 * whether the change was made.
 */
export class Builder {
  /** Undefined if the entry is not a scene, or if `readScene` cannot read its text. */
  readonly scene = computed(() => {
    const entry = this.workbench.entry.value;
    return isSceneName(entry) ? readScene(this.workbench.workspace.text(entry) ?? "") : undefined;
  });
  readonly gizmoMode = signal<"translate" | "rotate">("translate");
  readonly snapping = signal(true);
  readonly transactions: Transactions;

  constructor(private readonly workbench: Workbench) {
    this.transactions = new Transactions(workbench);
  }

  /** The selected entity, if the scene's file defines it. */
  get selection(): { kind: Kind; name: string; entry: JsonObject } | undefined {
    const [scene, name] = [this.scene.value, this.workbench.playback.selected.value];
    const kind = scene && name !== undefined ? kindOf(scene, name) : undefined;
    return kind && name !== undefined ? { kind, name, entry: scene?.[kind]?.[name] as JsonObject } : undefined;
  }

  /**
   * An undefined `value` removes the setting. `container` is the initial value of its parent, if the scene lacks that.
   */
  set(path: TextPath, value: unknown, container?: unknown): Promise<boolean> {
    return this.#edit((text, scene, schema) => {
      if (value === undefined) return { text: withoutValueAt(text, path) };
      const [parent, key] = [path.slice(0, -1), path.at(-1)];
      const isMissing = container !== undefined && valueAt(scene, parent) === undefined;
      const edited = withValueAt(isMissing ? withValueAt(text, parent, container) : text, path, value);
      const excluded = schemaAt(schema, scene, path)?.excludes;
      if (!excluded || valueAt(scene, [...parent, excluded]) === undefined) return { text: edited };
      const summary = `The ${key} of ${parent.at(-1)} now decides its ${excluded}, which removed`;
      const details = [`"${excluded}": ${valueAt(scene, [...parent, excluded])}`];
      return { text: withoutValueAt(edited, [...parent, excluded]), summary, details };
    });
  }

  append(list: TextPath, item: JsonObject): Promise<boolean> {
    return this.#edit((text, scene) => {
      const items = (valueAt(scene, list) ?? []) as unknown[];
      return { text: withValueAt(text, list, [...items, item]) };
    });
  }

  addBody(shape: keyof typeof BODY_TEMPLATES): Promise<boolean> {
    return this.#add("bodies", shape, ({ bodies = {} }) => ({
      ...BODY_TEMPLATES[shape],
      pos: [0, SPACING * Object.keys(bodies).length, 24],
      mass: 100,
    }));
  }

  async addPart(type: string): Promise<boolean> {
    if (type === "encoder") {
      const [joint] = await this.#hingesAndSliders();
      return this.#add("parts", type, ({ joints }) => {
        if (!joint) throw new InputError("An encoder needs a hinge, a servo, a wheel or a slider. Add one first.");
        return { type, joint, on: joints?.[joint]?.a };
      });
    }
    return this.#add("parts", type, (_, schema) => ({
      type,
      on: this.#carrier(schema),
      ...PART_TEMPLATES[type],
    }));
  }

  async #hingesAndSliders(): Promise<string[]> {
    await this.transactions.refresh();
    const devices = [...(this.transactions.loaded?.layout.devices ?? [])];
    return devices.flatMap(([name, { coordinate }]) => (coordinate ? name : []));
  }

  async addJoint(type: string): Promise<boolean> {
    if (type === "gear") {
      const [driver, driven] = await this.#hingesAndSliders();
      return this.#add("joints", type, () => {
        if (!driven) throw new InputError("A gear needs two hinges, servos, wheels or sliders. Add them first.");
        return { type, driver, driven };
      });
    }
    return this.#add("joints", type, ({ bodies = {} }, schema) => {
      const a = this.#carrier(schema);
      if (a === undefined) throw new InputError("A joint needs a body. Add one first.");
      return { type, a, b: Object.keys(bodies).findLast((name) => name !== a) ?? "world" };
    });
  }

  addChip(): Promise<boolean> {
    const { workspace, documents, folder } = this.workbench;
    // A new chip is in the language that the user is writing.
    const isE2 = documents.tabs.value.some(isE2Name);
    let [name, script] = ["", ""];
    return this.#edit(
      (text, _, schema) => {
        name = this.#unusedName("chip");
        script = firstUnusedName(
          (n) => `chip${n}.${isE2 ? "e2" : "ts"}`,
          (each) => workspace.isTaken(folder + each),
        );
        const files = { [script]: isE2 ? E2_CHIP_SCRIPT : CHIP_SCRIPT };
        return { text: withValueAt(text, ["chips", name], { script, on: this.#carrier(schema) }), files };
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
    return this.#insert(name.replace(/\d+$/, ""), (text, copy, scene, schema) => {
      const copied = withCopyAt(text, [kind, copy], [kind, name]);
      if (!schemaAt(schema, scene, [kind, name, "pos"])) return copied;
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
        const target = await transactions.refactorTarget(source);
        const plan = planRename(target, from, to);
        const touchesScripts = Object.keys(plan.files).length > 1;
        return touchesScripts ? planRename(target, from, to, await transactions.sharedScripts(from)) : plan;
      },
      () => this.workbench.playback.selected.value === from && this.#select(to),
    );
  }

  async remove(): Promise<boolean> {
    const { transactions } = this;
    const name = this.selection?.name;
    if (name === undefined) return false;
    return transactions.commit(
      async (source) =>
        this.#isTaken(name) ? planRemoval(await transactions.refactorTarget(source), name) : { files: {} },
      () => this.workbench.playback.selected.value === name && this.#select(undefined),
    );
  }

  /** The body to attach a new entity to: the selected body, or one that the selection is attached to, or the first. */
  #carrier(schema: JsonSchema): string | undefined {
    const bodies = Object.keys(this.scene.value?.bodies ?? {});
    if (!this.selection) return bodies[0];
    const { kind, name, entry } = this.selection;
    const references = [...referencesIn(schemaAt(schema, this.scene.value, [kind, name]), entry)];
    const attached = references.filter(({ refers }) => refers === "body").map(({ text }) => text);
    return [name, ...attached].find((each) => bodies.includes(each)) ?? bodies[0];
  }

  #select(name: string | undefined): void {
    this.workbench.playback.selected.value = name;
  }

  #isTaken(name: string): boolean {
    return name === "world" || name === "__proto__" || kindOf(this.scene.value ?? {}, name) !== undefined;
  }

  #unusedName(stem: string): string {
    return firstUnusedName(
      (n) => stem + n,
      (each) => this.#isTaken(each),
    );
  }

  #add(kind: Kind, stem: string, entryFor: (scene: SceneJson, schema: JsonSchema) => JsonObject): Promise<boolean> {
    return this.#insert(stem, (text, name, scene, schema) => withValueAt(text, [kind, name], entryFor(scene, schema)));
  }

  /** Gives a new entity an unused name, and selects the entity. */
  #insert(
    stem: string,
    edit: (text: string, name: string, scene: SceneJson, schema: JsonSchema) => string,
  ): Promise<boolean> {
    let name = "";
    return this.#edit(
      (text, scene, schema) => {
        name = this.#unusedName(stem);
        return { text: edit(text, name, scene, schema) };
      },
      () => this.#select(name),
    );
  }

  #edit(
    edit: (text: string, scene: SceneJson, schema: JsonSchema) => Partial<ProjectEdit> & { text: string },
    onWrite?: () => void,
  ): Promise<boolean> {
    return this.transactions.commit(async ({ entry, files }) => {
      const scene = readScene(files[entry]);
      if (!scene) throw new InputError("The scene's text has an error.");
      const { text, ...plan } = edit(files[entry], scene, await this.transactions.schema());
      return { ...plan, files: { ...plan.files, [entry]: text } };
    }, onWrite);
  }
}
