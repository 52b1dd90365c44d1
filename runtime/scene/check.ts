/**
 * The third stage of loading a scene: checks names, references and limits, and resolves materials, shapes and scripts.
 * This stage needs no world. Signals are left to the build stage, because a script declares its ports, and may spawn
 * bodies, only when it loads. Every function here throws `SceneError` at the first problem.
 */
import type { BodyState } from "../../engine/body/body";
import { addsBody, type DeviceType, inputSpecsOf } from "../../engine/device/definition";
import { GeometryBudget } from "../../engine/geometry/budget";
import type { CompoundShape } from "../../engine/geometry/compound-shape";
import { hasMotors, JOINT_TYPES, MAX_MOTOR_JOINTS, PART_TYPES } from "../../engine/world/catalogue";
import type { WorldSettings } from "../../engine/world/settings";
import { type CheckedChip, readScript } from "../chip/entry/add-chip";
import type { ChipEntry } from "../chip/entry/schema";
import type { FileReader } from "../text/files";
import { JsonLocation } from "../text/json-location";
import { namesSeenFrom, scopeOf } from "../text/scoped-names";
import { quote, suggest } from "../text/suggestions";
import type { Entity, FlatContents } from "./entities";
import type { ExpandedScene } from "./expand";
import type { ExistingNames } from "./name-resolver";
import { MAX_COUNTS, tooMany } from "./parse";
import { resolveBody } from "./resolve/body";
import { type Materials, materialNamed } from "./resolve/materials";
import { ShapeFactory } from "./resolve/shapes";
import { resolveWorld } from "./resolve/world";
import { keysWhere } from "./schema/annotations";
import type { BodyEntry } from "./schema/body";
import type { JointEntry, PartEntry } from "./schema/device";
import { FLAT_KINDS, type FlatKind } from "./schema/kinds";
import { bodyReferenceKeys, type TimelineEntry } from "./schema/scene";

/** The entities that a simulation already contains when new contents are added to it. */
export interface Inventory extends ExistingNames {
  readonly materials: Materials;
  readonly bodies: readonly { readonly name: string; readonly shape: CompoundShape }[];
  readonly counts: Readonly<Record<FlatKind, number>>;
  /** The number of servos, linear servos and gears. */
  readonly motorCount: number;
}

export interface CheckedBody extends Entity<BodyEntry> {
  readonly state: BodyState;
  /** Whether the body's author gave it a `pos`, instead of leaving its place to its joints. */
  readonly hasPosition: boolean;
  /** Whether the author gave it a `pos` or `angles`. */
  readonly hasPose: boolean;
}

export interface CheckedContents extends FlatContents {
  readonly bodies: CheckedBody[];
  readonly chips: (Entity<ChipEntry> & CheckedChip)[];
}

export interface CheckedScene extends ExpandedScene {
  readonly settings: WorldSettings;
  readonly contents: CheckedContents;
}

function checkCounts(contents: FlatContents, { counts }: Inventory): void {
  const partBodies = contents.parts.filter(({ entry }) => addsBody(PART_TYPES[entry.type], entry)).length;
  for (const kind of FLAT_KINDS) {
    const total = counts[kind] + contents[kind].length + (kind === "bodies" ? partBodies : 0);
    if (total > MAX_COUNTS[kind]) contents.location.child(kind).fail(tooMany(kind, total), "key");
  }
}

function checkMotorCount({ joints }: FlatContents, { motorCount }: Inventory): void {
  const excess = joints.filter(({ entry }) => hasMotors(entry.type))[Math.max(0, MAX_MOTOR_JOINTS - motorCount)];
  excess?.location.fail(`A world holds at most ${MAX_MOTOR_JOINTS} servos, linear servos and gears.`, "key");
}

function checkUniqueNames(contents: FlatContents, inventory: Inventory): void {
  const entities = [
    ...FLAT_KINDS.flatMap((kind): Entity[] => contents[kind]),
    ...contents.instances.map((instance) => ({ ...instance, generated: false })),
  ];
  const seen = new Set<string>();
  // Written names go first, so that a clash with a generated name is reported at the shorthand that generated it.
  entities.sort((a, b) => Number(a.generated) - Number(b.generated));
  for (const { name, location, generated } of entities) {
    if (name === `${scopeOf(name)}world`) location.fail('The name "world" is reserved.', "key");
    if (seen.has(name) || inventory.has(name))
      location.fail(
        generated ? `This generates the name "${name}", which is already in use.` : "This name is already in use.",
        "key",
      );
    seen.add(name);
  }
}

function resolveBodies(bodies: readonly Entity<BodyEntry>[], inventory: Inventory, read: FileReader): CheckedBody[] {
  const [shapes, budget] = [new ShapeFactory(read), new GeometryBudget()];
  for (const { shape } of inventory.bodies) budget.add(shape);
  return bodies.map((body) => {
    const { name, entry, location } = body;
    const state = resolveBody(name, entry, inventory.materials, shapes, location);
    const excess = budget.add(state.settings.shape);
    if (excess) location.fail(excess, "key");
    const hasPosition = body.written.pos !== undefined && !body.hasDefaultPosition;
    const hasAngles = body.written.angles !== undefined && !body.hasDefaultAngles;
    return { ...body, state, hasPosition, hasPose: hasPosition || hasAngles };
  });
}

/** Suggests one of the full names, as the entity would write it. */
const suggestTo = (entity: string, wrong: string, fullNames: Iterable<string>): string =>
  suggest(wrong, namesSeenFrom(scopeOf(entity), fullNames));

function checkBodyReferences(
  { name: entity, entry, location }: Entity,
  keys: readonly string[],
  bodyNames: ReadonlySet<string>,
): void {
  for (const key of keys) {
    const name = (entry as Record<string, string>)[key];
    if (name !== undefined && name !== "world" && !bodyNames.has(name))
      location.child(key).fail(`There is no body ${quote(name)}. ${suggestTo(entity, name, bodyNames)}`);
  }
}

function checkDevice(type: DeviceType, { entry, location }: Entity<JointEntry | PartEntry>): void {
  const conflict = type.check?.(entry);
  if (conflict) location.fail(conflict, "key");
  const inputs = Object.keys(inputSpecsOf(type, entry));
  for (const key of Object.keys(entry.inputs)) {
    // A key may name one component of an input, as in `Target.x`.
    if (!inputs.includes(key.split(".")[0]))
      location.child("inputs", key).fail(`There is no such input. ${suggest(key, inputs, { listAll: true })}`, "key");
  }
}

/** A frame, and the anchor in world coordinates that it replaces, exclude each other. */
function checkAnchors({ entry, written, location }: Entity<JointEntry>): void {
  const replaced = JOINT_TYPES[entry.type].twoEnded
    ? { frameA: ["at"], frameB: ["to"] }
    : { frameA: ["at", "axis"], frameB: ["at", "axis"] };
  for (const [frame, keys] of Object.entries(replaced)) {
    const key = written[frame] !== undefined && keys.find((each) => written[each] !== undefined);
    if (key) location.child(key).fail(`Give either "${key}" or "${frame}".`, "key");
  }
}

/** Each gear and encoder must name hinges or sliders. */
function checkJointReferences({ joints, parts }: FlatContents, inventory: Inventory): void {
  const devices = [
    ...joints.map((joint) => ({ ...joint, type: JOINT_TYPES[joint.entry.type] })),
    ...parts.map((part) => ({ ...part, type: PART_TYPES[part.entry.type] })),
  ];
  const names = new Set([
    ...inventory.coordinates,
    ...devices.filter(({ type }) => type.coordinate).map(({ name }) => name),
  ]);
  for (const { name: device, entry, location, type } of devices) {
    for (const key of type.joints ? keysWhere(type.settings as never, ({ refers }) => refers === "joint") : []) {
      const name = (entry as Record<string, unknown>)[key] as string;
      if (!names.has(name))
        location
          .child(key)
          .fail(`There is no hinge, servo or slider ${quote(name)}. ${suggestTo(device, name, names)}`);
    }
  }
}

/** A part's `seat` must name a seat. A seat that a simulation already has is known here only as a body. */
function checkSeatReferences({ parts }: FlatContents, inventory: Inventory): void {
  const seats = new Set(parts.filter(({ entry }) => entry.type === "seat").map(({ name }) => name));
  for (const { name, entry, location } of parts) {
    const { seat } = entry as { seat?: string };
    if (seat !== undefined && !seats.has(seat) && !inventory.bodies.some((body) => body.name === seat))
      location.child("seat").fail(`There is no seat ${quote(seat)}. ${suggestTo(name, seat, seats)}`);
  }
}

/** A scene and a prefab, or two instances, may each wire the same input. */
function checkWiredOnce({ wires }: FlatContents): void {
  const sources = new Map<string, string>();
  for (const { input, source, location } of wires) {
    if (sources.has(input)) location.fail(`${quote(input)} already has a wire, from ${sources.get(input)}.`, "key");
    sources.set(input, source);
  }
}

/** `read` supplies the models and scripts that the contents name. */
export function checkContents(contents: FlatContents, inventory: Inventory, read: FileReader): CheckedContents {
  checkCounts(contents, inventory);
  checkMotorCount(contents, inventory);
  checkUniqueNames(contents, inventory);
  const bodies = resolveBodies(contents.bodies, inventory, read);
  const bodyNames = new Set([...inventory.bodies, ...bodies].map(({ name }) => name));
  const [partKeys, jointKeys, chipKeys] = (["parts", "joints", "chips"] as const).map(bodyReferenceKeys);
  // Parts are built in order, so a part can be mounted only on the body of an earlier part.
  for (const part of contents.parts) {
    const type = PART_TYPES[part.entry.type];
    checkBodyReferences(part, type.existingBody ? [...partKeys, "body"] : partKeys, bodyNames);
    checkDevice(type, part);
    const material = type.ownBody?.(part.entry).material;
    if (typeof material === "string")
      part.location.child("material").attempt(() => materialNamed(inventory.materials, material));
    if (addsBody(type, part.entry)) bodyNames.add(part.name);
  }
  for (const joint of contents.joints) {
    checkBodyReferences(joint, jointKeys, bodyNames);
    const { a, b, type } = joint.entry;
    if (a !== undefined && a === b) joint.location.child("b").fail("A joint needs two different ends.");
    checkAnchors(joint);
    checkDevice(JOINT_TYPES[type], joint);
  }
  checkJointReferences(contents, inventory);
  checkSeatReferences(contents, inventory);
  checkWiredOnce(contents);
  const chips = contents.chips.map((chip) => {
    const checked = readScript(chip, read);
    checkBodyReferences(chip, chipKeys, bodyNames);
    return checked;
  });
  return { ...contents, bodies, chips };
}

/** A timeline entry may name a body that a script spawns, so only the entry's combination of keys is checked here. */
function checkTimelineEntry(entry: TimelineEntry, location: JsonLocation): void {
  const { at, tick, set, push, impulse, torque, move, pos, angles, over } = entry;
  if ((at === undefined) === (tick === undefined)) location.fail('An entry needs either "at" or "tick".');
  if (!set && (push ?? move) === undefined) location.fail('An entry needs "set", "push" or "move".');
  if (move === undefined ? (pos ?? angles ?? over) !== undefined : !(pos ?? angles))
    location.fail('"move" goes with "pos" or "angles", and may have "over".');
  if ((push !== undefined) !== Boolean(impulse ?? torque)) location.fail('"push" goes with "impulse" or "torque".');
}

export function checkScene(expanded: ExpandedScene, read: FileReader): CheckedScene {
  const { scene, document, contents, prefabFiles } = expanded;
  const settings = resolveWorld(scene, document, prefabFiles);
  const empty: Inventory = {
    materials: settings.materials,
    bodies: [],
    counts: { bodies: 0, joints: 0, parts: 0, chips: 0 },
    motorCount: 0,
    coordinates: [],
    has: () => false,
  };
  const checked = checkContents(contents, empty, read);
  for (const [i, entry] of scene.timeline.entries())
    checkTimelineEntry(entry, new JsonLocation(document, ["timeline", i]));
  return { ...expanded, settings, contents: checked };
}
