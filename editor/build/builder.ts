import { computed, signal } from "@preact/signals";
import type { Matrix4 } from "three";
import {
  type JsonObject,
  type JsonSchema,
  KINDS,
  type Kind,
  schemaAt,
  type TextPath,
  valueAt,
  withoutValueAt,
  withValueAt,
} from "../../runtime/scene/index";
import { InputError, isE2Name, isSceneName } from "../../runtime/text/index";
import { firstUnusedName, stemOf } from "../project/paths";
import { CHIP_SCRIPT, E2_CHIP_SCRIPT } from "../project/starters";
import type { Workbench } from "../workbench/workbench";
import { planDuplicate, type SelectingEdit, SPACING } from "./copy/duplicate";
import { planMirror } from "./copy/mirror-selection";
import { planPrefab } from "./copy/save-prefab";
import { hasWorldAnchor } from "./geometry/joint-frames";
import type { Axis } from "./geometry/mirror";
import { moveSelection, type Selection } from "./geometry/move";
import { tripleOr } from "./geometry/pose";
import type { SceneGeometry } from "./geometry/scene-geometry";
import { affectsGeometry, withTypedValue } from "./geometry/typed-edits";
import { bodiesByPreference, newEncoder, newJointBetween, newPart } from "./new-entities";
import { planRemoval, planRename, type RefactorTarget } from "./refactor/project-edits";
import { checkName, entryOf, isNameTaken, kindOf, readScene, type SceneJson } from "./refactor/scene-json";
import { SelectedEntities } from "./selected-entities";
import { BODY_TEMPLATES } from "./templates";
import { Transactions } from "./transactions";

/** The scene that a change starts from. */
interface Original {
  readonly source: Workbench["source"];
  readonly text: string;
  readonly scene: SceneJson;
  readonly schema: JsonSchema;
}

/** A change, with the scene's new text apart from the other files. */
type SceneChange = Partial<SelectingEdit> & { readonly text: string };

const unusedName = (scene: SceneJson, stem: string): string =>
  firstUnusedName(
    (n) => stem + n,
    (each) => isNameTaken(scene, each),
  );

/** New bodies and instances form a row along Y. */
const nextPlace = ({ bodies, instances }: SceneJson, height: number): number[] => [
  0,
  SPACING * Object.keys({ ...bodies, ...instances }).length,
  height,
];

/** An undefined `value` removes the setting. `container` is the initial value of its parent, if the text lacks that. */
function withSetting(text: string, path: TextPath, value: unknown, container: unknown): string {
  if (value === undefined) return withoutValueAt(text, path);
  const parent = path.slice(0, -1);
  const isMissing = container !== undefined && valueAt(readScene(text), parent) === undefined;
  return withValueAt(isMissing ? withValueAt(text, parent, container) : text, path, value);
}

/** Writes the edited scene into the text, and lists the changed entities besides those that the user named. */
function changeTo({ text, scene }: Original, edited: SceneJson, named: readonly unknown[]): SceneChange {
  const details = KINDS.flatMap((kind) => Object.entries(edited[kind] ?? {})).flatMap(([name, entry]) => {
    const old = entryOf(scene, name) as JsonObject;
    if (kindOf(scene, name) === "joints" && hasWorldAnchor(old) && !hasWorldAnchor(entry))
      return `${name}, which now has local frames`;
    return named.includes(name) || JSON.stringify(old) === JSON.stringify(entry) ? [] : name;
  });
  return { text: withValueAt(text, [], edited), summary: details.length ? "This also changed" : "", details };
}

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
  /** Whether an edit of a body also applies to the bodies that hang on it by joints. */
  readonly withChildren = signal(true);
  readonly selected: SelectedEntities;
  readonly transactions: Transactions;

  constructor(private readonly workbench: Workbench) {
    this.selected = new SelectedEntities(workbench.playback.selected, this.scene);
    this.transactions = new Transactions(workbench);
  }

  /** The selected entity, if there is exactly one and the scene's file defines it. */
  get selection(): { kind: Kind; name: string; entry: JsonObject } | undefined {
    const [scene = {}, [name, other]] = [this.scene.value, this.selected.names.value];
    if (name === undefined || other !== undefined) return undefined;
    return { kind: kindOf(scene, name) as Kind, name, entry: entryOf(scene, name) as JsonObject };
  }

  /**
   * An undefined `value` removes the setting. `container` is the initial value of its parent, if the scene lacks that.
   */
  set(path: TextPath, value: unknown, container?: unknown): Promise<boolean> {
    const withChildren = this.withChildren.value;
    return this.#edit(async (original) => {
      const { text, scene, schema } = original;
      const [kind, name] = path as [Kind, string];
      const isGeometric = affectsGeometry(path) && scene[kind]?.[name];
      const geometry = isGeometric ? await this.transactions.geometryIfLoads(original.source) : undefined;
      if (geometry) {
        const type = (entry: JsonObject): JsonObject =>
          JSON.parse(withSetting(JSON.stringify(entry), path.slice(2), value, container));
        return changeTo(original, withTypedValue(geometry, path, type, withChildren), [name]);
      }
      const [parent, key] = [path.slice(0, -1), path.at(-1)];
      const edited = withSetting(text, path, value, container);
      const excluded = value === undefined ? undefined : schemaAt(schema, scene, path)?.excludes;
      if (!excluded || valueAt(scene, [...parent, excluded]) === undefined) return { text: edited };
      const summary = `The ${key} of ${parent.at(-1)} now decides its ${excluded}, which removed`;
      const details = [`"${excluded}": ${JSON.stringify(valueAt(scene, [...parent, excluded]))}`];
      return { text: withoutValueAt(edited, [...parent, excluded]), summary, details };
    });
  }

  append(list: TextPath, item: JsonObject): Promise<boolean> {
    return this.#edit(({ text, scene }) => {
      const items = (valueAt(scene, list) ?? []) as unknown[];
      return { text: withValueAt(text, list, [...items, item]) };
    });
  }

  /** Sets a joint's starting position. For a joint in an instance, the value is an override in that instance. */
  pose(joint: string, key: "angle" | "length", position: number): Promise<boolean> {
    const [owner, ...inner] = joint.split("/");
    const path = inner.length ? ["instances", owner, "set", `${inner.join("/")}.${key}`] : ["joints", joint, key];
    return this.set(path, position);
  }

  addBody(shape: keyof typeof BODY_TEMPLATES): Promise<boolean> {
    return this.#add("bodies", shape, ({ scene }) => ({
      ...BODY_TEMPLATES[shape],
      pos: nextPlace(scene, 24),
      mass: 100,
    }));
  }

  addPart(type: string): Promise<boolean> {
    const picked = this.selected.picked.value;
    return this.#add("parts", type, async (original) =>
      type === "encoder"
        ? newEncoder(await this.transactions.geometry(original.source), picked)
        : newPart(type, this.#carrier(original, picked)),
    );
  }

  addJoint(type: string): Promise<boolean> {
    const picked = this.selected.picked.value;
    return this.#add("joints", type, async ({ source, schema }) =>
      newJointBetween(schema, await this.transactions.geometry(source), type, picked),
    );
  }

  addChip(): Promise<boolean> {
    const { workspace, documents, folder } = this.workbench;
    const picked = this.selected.picked.value;
    // A new chip is in the language that the user is writing.
    const isE2 = documents.tabs.value.some(isE2Name);
    let script = "";
    return this.#edit(
      (original) => {
        const name = unusedName(original.scene, "chip");
        script = firstUnusedName(
          (n) => `chip${n}.${isE2 ? "e2" : "ts"}`,
          (each) => workspace.isTaken(folder + each),
        );
        const text = withValueAt(original.text, ["chips", name], { script, on: this.#carrier(original, picked) });
        return { text, files: { [script]: isE2 ? E2_CHIP_SCRIPT : CHIP_SCRIPT }, selects: [name] };
      },
      () => documents.show(folder + script),
    );
  }

  /** `prefab` is the name of one of the scene's prefabs, or the path of a scene file, which is then declared as one. */
  addInstance(prefab: string): Promise<boolean> {
    return this.#edit(({ text, scene }) => {
      const { prefabs = {} } = scene;
      const stem = stemOf(prefab)
        .replace(/\W/g, "_")
        .replace(/^(?=\d|$)/, "_")
        .slice(0, 60);
      const isDeclared = (name: string): boolean => Object.hasOwn(prefabs, name);
      const of = isDeclared(prefab) ? prefab : firstUnusedName((n) => stem + n, isDeclared);
      const declared = isDeclared(of) ? text : withValueAt(text, ["prefabs", of], prefab);
      const name = unusedName(scene, stem);
      // A prefab's origin may be at any height above its feet, which an earlier instance shows.
      const [, , height] = tripleOr(Object.values(scene.instances ?? {}).findLast((each) => each.of === of)?.pos);
      return {
        text: withValueAt(declared, ["instances", name], { of, pos: nextPlace(scene, height) }),
        selects: [name],
      };
    });
  }

  /** Applies a rigid transform of the world to the selection. */
  move(transform: Matrix4): Promise<boolean> {
    const selection = this.#selectionToEdit;
    return this.#edit(async (original) => {
      const geometry = await this.transactions.geometry(original.source);
      return changeTo(original, moveSelection(geometry, selection, transform), selection.names);
    });
  }

  duplicate(): Promise<boolean> {
    return this.#editSelection(planDuplicate);
  }

  mirror(axis: Axis, asCopy: boolean): Promise<boolean> {
    return this.#editSelection((...given) => planMirror(...given, { axis, asCopy }));
  }

  saveAsPrefab(prefab: string, inOwnFile: boolean): Promise<boolean> {
    const { workspace, folder } = this.workbench;
    const file = inOwnFile ? `${prefab}.scene.json` : undefined;
    return this.#editSelection((...given) => {
      checkName(prefab);
      if (file && workspace.isTaken(folder + file)) throw new InputError(`There is already a file ${file}.`);
      return planPrefab(...given, { prefab, file });
    });
  }

  async rename(to: string): Promise<boolean> {
    const { transactions, selected } = this;
    const [from, picked] = [this.selection?.name, selected.picked.value];
    if (from === undefined || from === to) return false;
    return transactions.commit(
      async (source) => {
        checkName(to);
        if (isNameTaken(this.scene.value ?? {}, to)) throw new InputError(`The name "${to}" is taken.`);
        if (!isNameTaken(this.scene.value ?? {}, from)) return { files: {} };
        const target = await transactions.refactorTarget(source);
        const plan = planRename(target, from, to);
        const touchesScripts = Object.keys(plan.files).length > 1;
        return touchesScripts ? planRename(target, from, to, await transactions.sharedScripts(from)) : plan;
      },
      () => selected.picked.value === picked && selected.set([to]),
    );
  }

  async remove(): Promise<boolean> {
    const { transactions, selected } = this;
    const [names, picked] = [selected.names.value, selected.picked.value];
    if (names.length === 0) return false;
    return transactions.commit(
      async (source) => {
        const left = names.filter((name) => kindOf(this.scene.value ?? {}, name));
        return left.length ? planRemoval(await transactions.refactorTarget(source), left) : { files: {} };
      },
      () => selected.picked.value === picked && selected.set([]),
    );
  }

  get #selectionToEdit(): Selection {
    return { names: this.selected.names.value, withChildren: this.withChildren.value };
  }

  #carrier({ schema, scene }: Original, picked: readonly string[]): string | undefined {
    const bodies = bodiesByPreference(schema, scene, this.transactions.loaded?.layout, picked);
    return bodies.picked.at(-1) ?? bodies.all[0];
  }

  /** Gives a new entity an unused name, and selects the entity. */
  #add(kind: Kind, stem: string, entryFor: (original: Original) => JsonObject | Promise<JsonObject>): Promise<boolean> {
    return this.#edit(async (original) => {
      const name = unusedName(original.scene, stem);
      return { text: withValueAt(original.text, [kind, name], await entryFor(original)), selects: [name] };
    });
  }

  async #editSelection(
    plan: (target: RefactorTarget, geometry: SceneGeometry, selection: Selection) => SelectingEdit,
  ): Promise<boolean> {
    const { transactions } = this;
    const selection = this.#selectionToEdit;
    if (selection.names.length === 0) return false;
    return this.#edit(async ({ source, scene, text }) => {
      // An earlier change in the queue may have removed some of the selection.
      const names = selection.names.filter((name) => kindOf(scene, name));
      if (names.length === 0) return { text };
      const target = await transactions.refactorTarget(source);
      const edit = plan(target, await transactions.geometry(source), { ...selection, names });
      return { ...edit, text: edit.files[source.entry] as string };
    });
  }

  #edit(edit: (original: Original) => SceneChange | Promise<SceneChange>, onWrite?: () => void): Promise<boolean> {
    let selects: readonly string[] | undefined;
    return this.transactions.commit(
      async (source) => {
        const [text, scene] = [source.files[source.entry], readScene(source.files[source.entry])];
        if (!scene) throw new InputError("The scene's text has an error.");
        const change = await edit({ source, text, scene, schema: await this.transactions.schema() });
        selects = change.selects;
        return { ...change, files: { ...change.files, [source.entry]: change.text } };
      },
      () => {
        if (selects) this.selected.set(selects);
        onWrite?.();
      },
    );
  }
}
