/** The entries of the joints and parts that Build adds. Each function throws `InputError` if the scene lacks what one needs. */
import type { Layout } from "../../runtime/inspect/index";
import { type JsonObject, type JsonSchema, referencesIn, schemaAt } from "../../runtime/scene/index";
import { InputError } from "../../runtime/text/index";
import { newJoint } from "./geometry/joint-frames";
import type { SceneGeometry } from "./geometry/scene-geometry";
import { definingEntity, entryOf, kindOf, type SceneJson } from "./refactor/scene-json";
import { deviceSchemas } from "./schema";
import { PART_TEMPLATES } from "./templates";

export const hingesAndSliders = ({ devices }: Layout): string[] =>
  [...devices].flatMap(([name, { coordinate }]) => (coordinate ? name : []));

/** The body that a picked name stands for: that body, or one that the entity contains or is attached to. */
function bodyFor(schema: JsonSchema, scene: SceneJson, bodies: readonly string[], name: string): string | undefined {
  const kind = kindOf(scene, name);
  const references = kind ? [...referencesIn(schemaAt(schema, scene, [kind, name]), entryOf(scene, name))] : [];
  const attached = references.filter(({ refers }) => refers === "body").map(({ text }) => text);
  // A wheel is a body too, but what is added beside it belongs on its carrier.
  const own = [...attached, name].find((each) => bodies.includes(each));
  return own ?? bodies.find((body) => definingEntity(scene, body) === definingEntity(scene, name));
}

/** The scene's bodies, with those of the picked entities first. `layout` adds the bodies that the text does not list. */
export function bodiesByPreference(
  schema: JsonSchema,
  scene: SceneJson,
  layout: Layout | undefined,
  picked: readonly string[],
): { picked: string[]; all: string[] } {
  const generated = [...(layout?.bodies.keys() ?? [])].filter((name) => !kindOf(scene, name));
  const all = [...Object.keys(scene.bodies ?? {}), ...generated];
  return { picked: [...new Set(picked.flatMap((name) => bodyFor(schema, scene, all, name) ?? []))], all };
}

/** The picked hinges and sliders, then those on the picked bodies, and then the others, newest first. */
function jointsByPreference({ layouts: { rest } }: SceneGeometry, picked: readonly string[]): string[] {
  const all = hingesAndSliders(rest).toReversed();
  const onPicked = picked.flatMap((body) => all.filter((joint) => rest.devices.get(joint)?.a === body));
  return [...new Set([...picked.filter((name) => all.includes(name)), ...onPicked, ...all])];
}

export function newEncoder(geometry: SceneGeometry, picked: readonly string[]): JsonObject {
  const [joint] = jointsByPreference(geometry, picked);
  if (!joint) throw new InputError("An encoder needs a hinge, a servo, a wheel or a slider. Add one first.");
  const { a, b } = geometry.layouts.rest.devices.get(joint) ?? {};
  const at = geometry.tree.joints.has(joint) ? geometry.anchorOn(joint, a ? 0 : 1) : undefined;
  return { type: "encoder", joint, on: a ?? b, at };
}

export const newPart = (type: string, on: string | undefined): JsonObject => ({ type, on, ...PART_TEMPLATES[type] });

/** The first picked body is `a`, and the second is `b`. A gear takes two joints in the same way. */
export function newJointBetween(
  schema: JsonSchema,
  geometry: SceneGeometry,
  type: string,
  picked: readonly string[],
): JsonObject {
  if (type === "gear") {
    const [driver, driven] = jointsByPreference(geometry, picked);
    if (!driven) throw new InputError("A gear needs two hinges, servos, wheels or sliders. Add them first.");
    return { type, driver, driven };
  }
  const bodies = bodiesByPreference(schema, geometry.scene, geometry.layouts.rest, picked);
  const a = bodies.picked[0] ?? bodies.all[0];
  if (a === undefined) throw new InputError("A joint needs a body. Add one first.");
  const { tree, scene } = geometry;
  const others = bodies.all.filter((name) => tree.nodeOf(name) !== tree.nodeOf(a));
  const b = bodies.picked[1] ?? others.findLast((name) => kindOf(scene, name)) ?? others.at(-1);
  const isTwoEnded = deviceSchemas(schema, "joints").get(type)?.properties?.to !== undefined;
  return newJoint(geometry, { type, isTwoEnded }, a, b);
}
