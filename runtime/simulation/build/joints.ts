/** Creates the engine's devices for a scene's joints, and puts each joint in its starting position. */
import type { Body } from "../../../engine/body/body";
import { heldBy } from "../../../engine/device/definition";
import type { Device } from "../../../engine/device/device";
import { positionOf } from "../../../engine/joints/coordinate";
import type { GearSettings } from "../../../engine/joints/gear";
import { misalignmentOf, nearestAllowed, type RigidFreedom } from "../../../engine/math/alignment";
import { ORIGIN, type Pose, poseToWorld } from "../../../engine/math/pose";
import { fromAngles, shortestArc } from "../../../engine/math/quat";
import { isZero, normalize, sub, Z } from "../../../engine/math/vec3";
import { JOINT_TYPES } from "../../../engine/world/catalogue";
import { freeSideOf, moveRigidly, setCoordinate } from "../../../engine/world/posing";
import type { World } from "../../../engine/world/world";
import type { CheckedBody, CheckedContents } from "../../scene/check";
import type { Entity } from "../../scene/entities";
import type { FrameEntry, JointEntry } from "../../scene/schema/device";
import { formatProblem } from "../../text/errors";
import { coordinateQuantities } from "../../world/joint-quantities";
import { referencedBody } from "./bodies";

/** Two frames count as lined up within this many units and degrees. The solver closes a smaller gap. */
const ALIGNED = 0.01;

type Ends = readonly [Body | undefined, Body | undefined];

const bodiesOf = (world: World, { a = "world", b }: JointEntry): Ends => [
  referencedBody(world, a),
  referencedBody(world, b),
];

/** A frame's pose in the world. */
const placed = (body: Body | undefined, frame: FrameEntry | undefined): Pose | undefined =>
  frame && poseToWorld(body?.origin ?? ORIGIN, { pos: frame.at, rot: fromAngles(frame.angles) });

/** The world poses of the joint's two ends. */
function endsOf(entry: JointEntry, [a, b]: Ends): [Pose, Pose] {
  const [endA, endB] = [placed(a, entry.frameA), placed(b, entry.frameB)];
  const at = endA?.pos ?? entry.at ?? ((a ?? b) as Body).pos;
  if (!JOINT_TYPES[entry.type].twoEnded) {
    const shared = endA ?? endB ?? { pos: at, rot: shortestArc(Z, entry.axis) };
    return [shared, endB ?? shared];
  }
  const to = endB?.pos ?? entry.to ?? b?.pos ?? at;
  const axis = normalize(sub(at, to));
  const rot = shortestArc(Z, isZero(axis) ? Z : axis);
  return [
    { pos: at, rot },
    { pos: to, rot },
  ];
}

function freedomOf(entry: JointEntry): RigidFreedom {
  const type = JOINT_TYPES[entry.type];
  if (heldBy(type, entry) === "points") return "ball";
  if (!type.coordinate) return "none";
  return type.coordinate.name === "length" ? "slider" : "hinge";
}

/** The state that the joints of one scene share while they are lined up. */
interface Placement {
  /** The new bodies, by name. */
  readonly added: ReadonlyMap<string, CheckedBody>;
  /** The bodies that earlier joints have tied to the world or to a body with a position. */
  readonly tied: Set<Body | undefined>;
  /** Whether every jointed body is at rest. A carrier's motion is then not needed, and finding it visits all of its welds. */
  readonly isAtRest: boolean;
}

/** Moves one side of a joint with two frames, so that the frames line up. */
function lineUp(world: World, { entry, location }: Entity<JointEntry>, { added, tied, isAtRest }: Placement): void {
  let bodies = bodiesOf(world, entry);
  let ends: readonly Pose[] = endsOf(entry, bodies);
  const freedom = freedomOf(entry);
  const { gap, tilt } = misalignmentOf(freedom, ends[0], ends[1]);
  const isAligned = gap < ALIGNED && tilt < ALIGNED;
  const isPositioned = (body: Body | undefined): boolean => added.get(body?.name ?? "")?.hasPosition ?? true;
  const isPosed = (body: Body | undefined): boolean => added.get(body?.name ?? "")?.hasPose ?? true;
  const [firmnessA, firmnessB] = bodies.map((body) => (isPositioned(body) ? 2 : Number(tied.has(body))));
  if (firmnessA || firmnessB) tied.add(bodies[0]).add(bodies[1]);
  if (isAligned && isPosed(bodies[0])) return;
  if (firmnessA > firmnessB) [bodies, ends] = [[bodies[1], bodies[0]], ends.toReversed()];
  const side = freeSideOf(...bodies);
  const warn = (outcome: string): void => {
    const mismatch = `The joint's frames are ${gap.toFixed(2)} units and ${tilt.toFixed(2)} degrees out of line`;
    world.onWarning(formatProblem(location.problem(`${mismatch}, ${outcome}.`)));
  };
  if (isAligned && (!side || isPosed(bodies[side.sign > 0 ? 0 : 1]))) return;
  if (!side) {
    warn("and both of its bodies are held in place");
    return;
  }
  const [moved, fixed] = side.sign > 0 ? [0, 1] : [1, 0];
  const target = isPosed(bodies[moved]) ? nearestAllowed(freedom, ends[moved], ends[fixed]) : ends[fixed];
  moveRigidly(world, side.bodies, ends[moved], target, isAtRest ? undefined : bodies[fixed]);
  if (isPositioned(bodies[moved])) warn(`so "${bodies[moved]?.name}" has been moved`);
}

/** A gear is attached to one body of each of its joints, and prefers a body that can move. */
function gearBodiesOf(world: World, joints: readonly string[]): Ends {
  const [driver, driven] = joints.map((name) => {
    const { bodies } = world.devices.named(name) as Device;
    const isHeld = (body: Body): number => Number(body.isStatic || body.settings.kinematic);
    return bodies.toSorted((p, q) => isHeld(p) - isHeld(q));
  });
  return [driver[0], driven.find((body) => body !== driver[0])];
}

/** Moves the driven joint of a gear that has an `offset`. The gear itself must not exist yet. */
function setGearPhase(world: World, { entry, location }: Entity<JointEntry>): void {
  const { driver, driven, ratio, offset } = entry as JointEntry & GearSettings;
  if (offset === undefined) return;
  const [from, to] = [driver, driven].map((name) => world.devices.named(name) as Device);
  if (from.broken || to.broken) return;
  const held = setCoordinate(world, to, "position", positionOf(from) / ratio + offset);
  if (held)
    world.onWarning(
      formatProblem(location.problem(`The gear's offset has no effect: neither side of "${held.name}" can move.`)),
    );
}

function addJoint(world: World, { name, entry }: Entity<JointEntry>): void {
  const type = JOINT_TYPES[entry.type];
  const geared = type.joints?.(entry);
  const bodies = geared ? gearBodiesOf(world, geared) : bodiesOf(world, entry);
  const [endA, endB] = geared ? [ORIGIN, ORIGIN] : endsOf(entry, bodies);
  const collide = entry.collide ?? type.collide ?? false;
  const setup = { name, kind: "joint", typeName: entry.type, type, settings: entry, collide } as const;
  world.addDevice(setup, ...bodies, endA, endB, entry.broken);
}

function setStartingMotion(world: World, { name, entry, location }: Entity<JointEntry>): void {
  const written: Readonly<Record<string, unknown>> = entry;
  for (const [key, { prepare }] of coordinateQuantities(world, world.devices.named(name) as Device))
    if (written[key] !== undefined) location.child(key).attempt(() => prepare?.(written[key] as number)());
}

/**
 * An anchor in world coordinates refers to the bodies' written poses, so those joints are added before any body is moved.
 * Gears need their joints, and go last.
 */
export function addJoints(world: World, { joints, bodies }: CheckedContents): void {
  const stageOf = ({ entry }: Entity<JointEntry>): number => {
    const type = JOINT_TYPES[entry.type];
    return type.joints ? 3 : entry.frameA && entry.frameB ? (heldBy(type, entry) ? 1 : 2) : 0;
  };
  const motions = joints.flatMap(({ entry }) =>
    bodiesOf(world, entry).flatMap((body) => body?.motionBeforeMerging() ?? []),
  );
  const placement: Placement = {
    added: new Map(bodies.map((body) => [body.name, body])),
    tied: new Set(),
    isAtRest: motions.every(({ vel, angVel }) => isZero(vel) && isZero(angVel)),
  };
  for (const joint of joints.toSorted((p, q) => stageOf(p) - stageOf(q))) {
    if (stageOf(joint) === 1) lineUp(world, joint, placement);
    if (joint.entry.type === "gear") setGearPhase(world, joint);
    addJoint(world, joint);
  }
  for (const joint of joints) setStartingMotion(world, joint);
}
