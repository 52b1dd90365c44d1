import { computed, signal } from "@preact/signals";
import {
  InputError,
  isE2Name,
  isSceneName,
  type TextPath,
  type Triple,
  withoutValueAt,
  withValueAt,
} from "../../runtime/tooling";
import { firstFree } from "../files/paths";
import { CHIP_SCRIPT, E2_CHIP_SCRIPT } from "../files/starters";
import type { Workbench } from "../state/workbench";
import { type Entry, type Kind, kindOf, readScene, removed, renamed } from "./scene-text";

export const SHAPES = {
  box: { box: [48, 48, 12] },
  sphere: { sphere: 12 },
  cylinder: { cylinder: { radius: 12, height: 24 } },
  capsule: { capsule: { radius: 8, height: 40 } },
};

/** What a new part needs, or is more useful with. */
const PART_STARTS: Readonly<Record<string, Entry>> = {
  keyboard: { key: "w" },
  ranger: { direction: [0, 0, -1] },
  thruster: { force: 100 },
  wheel: { direction: [0, 1, 0] },
};

/** Parts that stand in the world on their own. */
const LOOSE = ["player", "bouncyBall"];

interface Step {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** Changes the scene by changing its text, which stays the one source. */
export class Builder {
  /** Undefined if what runs is no scene, or its text is not sound. */
  readonly scene = computed(() => (isSceneName(this.bench.entry.value) ? readScene(this.#text) : undefined));
  readonly tool = signal<"translate" | "rotate">("translate");
  readonly snapping = signal(true);
  readonly #undo = signal<readonly Step[]>([]);
  readonly #redo = signal<readonly Step[]>([]);

  constructor(private readonly bench: Workbench) {}

  get #text(): string {
    return this.bench.workspace.text(this.bench.entry.value) ?? "";
  }

  /** The selected thing, if the scene's file has it. */
  get selection(): { kind: Kind; name: string; entry: Entry } | undefined {
    const [scene, name] = [this.scene.value, this.bench.player.selected.value];
    const kind = scene && name !== undefined ? kindOf(scene, name) : undefined;
    return kind && name !== undefined ? { kind, name, entry: scene?.[kind]?.[name] as Entry } : undefined;
  }

  /** A step cannot be undone over an edit that has been typed since. */
  get canUndo(): boolean {
    return this.#fits(this.#undo.value.at(-1), "after");
  }

  get canRedo(): boolean {
    return this.#fits(this.#redo.value.at(-1), "before");
  }

  undo(): void {
    if (this.canUndo) this.#write(this.#shift(this.#undo, this.#redo).before);
  }

  redo(): void {
    if (this.canRedo) this.#write(this.#shift(this.#redo, this.#undo).after);
  }

  /** Sets keys of the object at a path, as one step. Undefined removes a key. */
  set(path: TextPath, values: Entry): void {
    this.#change((start) =>
      Object.entries(values).reduce(
        (text, [key, value]) =>
          value === undefined ? withoutValueAt(text, [...path, key]) : withValueAt(text, [...path, key], value),
        start,
      ),
    );
  }

  addBody(shape: keyof typeof SHAPES): void {
    const count = Object.keys(this.scene.value?.bodies ?? {}).length;
    this.#add("bodies", shape, { ...SHAPES[shape], pos: [0, 64 * count, 24], mass: 100 });
  }

  addPart(type: string): void {
    this.#add("parts", type, { type, on: LOOSE.includes(type) ? undefined : this.#carrier, ...PART_STARTS[type] });
  }

  addJoint(type: string): void {
    const a = this.#carrier;
    if (a === undefined) this.bench.report("A joint needs a body. Add one first.", false);
    else
      this.#add("joints", type, {
        type,
        a,
        b: Object.keys(this.scene.value?.bodies ?? {}).findLast((name) => name !== a) ?? "world",
      });
  }

  addChip(): void {
    const { workspace, documents, folder } = this.bench;
    // A new chip is in the language that the user is writing.
    const isE2 = documents.tabs.value.some(isE2Name);
    const script = firstFree(
      (n) => `chip${n}.${isE2 ? "e2" : "ts"}`,
      (name) => workspace.isTaken(folder + name),
    );
    workspace.edit(folder + script, isE2 ? E2_CHIP_SCRIPT : CHIP_SCRIPT);
    this.#add("chips", "chip", { script, on: this.#carrier });
    documents.show(folder + script);
  }

  duplicate(): void {
    const { kind, name, entry } = this.selection ?? {};
    if (!kind || !name || !entry) return;
    const [x, y, z] = (entry.pos as Triple | undefined) ?? [0, 0, 0];
    this.#add(
      kind,
      name.replace(/\d+$/, ""),
      kind === "bodies" || kind === "ragdolls" ? { ...entry, pos: [x, y + 64, z] } : entry,
    );
  }

  rename(to: string): void {
    const from = this.selection?.name;
    if (from === undefined || from === to) return;
    if (!/^[A-Za-z_]\w{0,63}$/.test(to) || this.#isTaken(to)) {
      this.bench.report(`"${to}" is taken, or is no name: use letters, digits and underscores.`, false);
      return;
    }
    this.#change((text) => renamed(text, from, to));
    this.bench.player.selected.value = to;
  }

  remove(): void {
    const name = this.selection?.name;
    if (name === undefined) return;
    this.#change((text) => removed(text, name));
    this.bench.player.selected.value = undefined;
  }

  /** The body for a new thing to go on: the selected one, or the one that the selection is on, or else the first. */
  get #carrier(): string | undefined {
    const { name, entry } = this.selection ?? {};
    const bodies = Object.keys(this.scene.value?.bodies ?? {});
    return (
      ([name, entry?.on, entry?.a].find((each) => bodies.includes(each as string)) as string | undefined) ?? bodies[0]
    );
  }

  #isTaken(name: string): boolean {
    return name === "world" || name === "__proto__" || kindOf(this.scene.value ?? {}, name) !== undefined;
  }

  #add(kind: Kind, stem: string, entry: Entry): void {
    const name = firstFree(
      (n) => stem + n,
      (each) => this.#isTaken(each),
    );
    this.set([kind], { [name]: entry });
    this.bench.player.selected.value = name;
  }

  #fits(step: Step | undefined, side: "before" | "after"): boolean {
    return step?.path === this.bench.entry.value && step[side] === this.#text;
  }

  #shift(from: { value: readonly Step[] }, to: { value: readonly Step[] }): Step {
    const step = from.value[from.value.length - 1];
    [from.value, to.value] = [from.value.slice(0, -1), [...to.value, step]];
    return step;
  }

  #change(edit: (text: string) => string): void {
    if (!this.scene.value) return;
    try {
      const step = { path: this.bench.entry.value, before: this.#text, after: edit(this.#text) };
      if (step.after === step.before) return;
      [this.#undo.value, this.#redo.value] = [[...this.#undo.value.slice(-200), step], []];
      this.#write(step.after);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.bench.report(error.message, false);
    }
  }

  #write(text: string): void {
    this.bench.workspace.edit(this.bench.entry.value, text);
    this.bench.rebuild();
  }
}
