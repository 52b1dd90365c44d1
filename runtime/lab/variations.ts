/** Makes the variations of a scene: one copy for each combination of the values of its varied settings. */
import { applyEdits, modify, parse } from "jsonc-parser";
import { parseScene } from "../scene/parse";
import { KINDS } from "../scene/schema/kinds";
import { overridePathOf, pathInEntry, pathOfKeys } from "../scene/settings";
import { InputError, withErrorPrefix } from "../text/errors";
import { normaliseText } from "../text/files";
import { quote, suggest } from "../text/suggestions";

/** Lists of values, by setting. */
export type VariedSettings = Readonly<Record<string, readonly (number | boolean | string)[]>>;

export interface Variation {
  /** The varied values, such as `world.seed=2, base.mass=50`. Empty for the unmodified scene. */
  readonly label: string;
  /** The scene's text with those values. Line numbers are unchanged, so errors point into the original file. */
  readonly text: string;
}

export const MAX_VARIATIONS = 10_000;

/** The top-level keys whose entries have names. */
const NAMED_SECTIONS = [...KINDS, "materials"];

type Json = { readonly [key: string | number]: Json | undefined };
type Path = (string | number)[];

const child = (parent: Json | undefined, key: string | number): Json | undefined =>
  typeof parent === "object" && parent && Object.hasOwn(parent, key) ? parent[key] : undefined;

/**
 * Resolves a setting to a path in the scene's JSON. The setting may omit the section, as in `base.mass`. It may also
 * omit `params` or `inputs`, as in `pilot.Kp`. A setting in an instance, such as `left/pilot.Kp`, goes into the
 * instance's `set`, and is checked when the scene loads.
 */
function pathOf(scene: Json, setting: string): Path {
  const [first, ...rest] = setting.split(".");
  const override = overridePathOf(setting);
  if (override) {
    const [, instance] = override;
    if (child(scene.instances, instance)) return override;
    const instances = Object.keys(scene.instances ?? {});
    throw new InputError(`The scene has no instance ${quote(instance)}. ${suggest(instance, instances)}`);
  }
  const prefab = first === "prefabs" ? child(scene.prefabs, rest[0]) : undefined;
  if (typeof prefab === "string" && rest.length > 1)
    throw new InputError('This prefab is in another file. Vary the setting in an instance, as in "left/thigh.mass".');
  const kind = NAMED_SECTIONS.find((each) => child(scene[each], first));
  if (!kind || rest.length === 0) {
    if (["world", "seconds", "timeline", "prefabs", ...NAMED_SECTIONS].includes(first))
      return [first, ...pathOfKeys(rest)];
    const names = NAMED_SECTIONS.flatMap((each) => Object.keys(scene[each] ?? {}));
    throw new InputError(
      kind
        ? `Name a setting of ${quote(first)}, such as "${first}.mass".`
        : `The scene has nothing named ${quote(first)}. ${suggest(first, ["world", ...names])}`,
    );
  }
  return [kind, first, ...pathInEntry(kind, scene[kind]?.[first], rest)];
}

function withSetting(text: string, setting: string, value: unknown): string {
  const scene: Json = parse(text, [], { allowTrailingComma: true });
  const path = pathOf(scene, setting);
  const last = path[path.length - 1];
  const parent = path.slice(0, -1).reduce(child, scene);
  const isNewVector = typeof last === "number" && last < 3 && parent === undefined;
  const [editPath, newValue] = isNewVector
    ? [path.slice(0, -1), ([0, 0, 0] as unknown[]).with(last, value)]
    : [path, value];
  const isValidPath = path.every((key, i) => {
    const container = editPath.slice(0, i).reduce(child, scene);
    if (typeof key === "number")
      return isNewVector && i === editPath.length ? true : Array.isArray(container) && key < container.length;
    return container === undefined || (typeof container === "object" && !Array.isArray(container));
  });
  if (!isValidPath) throw new InputError("The scene has no such setting.");
  return applyEdits(text, modify(text, editPath, newValue, {}));
}

/**
 * Every combination of the values in the scene's `vary` and in `overrides`. A setting in both takes its values from
 * `overrides`. Throws `SceneError` or `InputError`.
 */
export function variationsOf(content: string, name: string, overrides: VariedSettings = {}): Variation[] {
  const [scene, document] = parseScene(content, name);
  const lists = Object.entries({ ...scene.vary, ...overrides });
  const count = lists.reduce((product, [, values]) => product * values.length, 1);
  if (count > MAX_VARIATIONS)
    document.fail(["vary"], `${count} combinations is too many: the limit is ${MAX_VARIATIONS}.`);
  let variations: Variation[] = [{ label: "", text: normaliseText(content) }];
  for (const [setting, values] of lists) {
    const edit = (text: string, value: unknown): string => {
      if (!Object.hasOwn(overrides, setting))
        return document.withLocation(["vary", setting], () => withSetting(text, setting, value), "key");
      return withErrorPrefix(`${name}: cannot vary ${setting}. `, () => withSetting(text, setting, value));
    };
    variations = variations.flatMap(({ label, text }) =>
      values.map((value) => ({ label: `${label}${label && ", "}${setting}=${value}`, text: edit(text, value) })),
    );
  }
  return variations;
}
