/** Turns constraints and parents into joints. */
import { ORIGIN, poseToLocal } from "../../../../engine/math/pose";
import { rotate } from "../../../../engine/math/quat";
import { Z } from "../../../../engine/math/vec3";
import { rounded, type SceneObject, significant, unlessZero } from "../../output/scene-text";
import type { ConstraintEnd, DupeConstraint } from "../contraption/constraints";
import type { DupeEntity } from "../contraption/entities";
import { gapOf, RIGID_FREEDOMS, worldFrameOf } from "../contraption/placement";
import { reversedRanges } from "../contraption/sockets";
import type { SavedTable } from "../format/saved-table";
import { anglesOf, DECIMALS, directionKey } from "./bodies";
import type { KeyBindings } from "./keys";
import { type Entry, type SceneBuilder, SETTING_DIGITS, type Terminal } from "./scene-builder";

/** A joint that closes a loop keeps a gap below this many units or degrees, and counts as closed. */
const NEGLIGIBLE_GAP = 0.25;
/** The engine warns of a gap from 0.01, and rounding adds a little. */
const CLOSED_GAP = 0.002;

const bodyOf = ({ entity }: ConstraintEnd): string | undefined => entity?.body;

const frameKey = ({ frame }: ConstraintEnd, hasAngles: boolean): SceneObject => ({
  at: unlessZero(frame.pos, DECIMALS),
  angles: hasAngles ? anglesOf(frame) : undefined,
});

function frameKeys(constraint: DupeConstraint, [a, b]: DupeConstraint["ends"]): Entry {
  const { type, freedom } = constraint;
  if (type === "Weld" || type === "NoCollide") return {};
  if (freedom === "any") return { frameA: { angles: anglesOf(a.frame) }, frameB: { angles: anglesOf(b.frame) } };
  const hasAngles = freedom !== "twoEnded" && type !== "Ballsocket";
  const gap = RIGID_FREEDOMS.includes(freedom) ? gapOf(constraint) : 0;
  // The second end takes the first end's position, and for a hinge or a slider its axis too.
  if (gap > CLOSED_GAP && gap < NEGLIGIBLE_GAP) {
    const shared = poseToLocal(b.entity?.pose ?? ORIGIN, worldFrameOf(a));
    const frame = freedom === "ball" ? { pos: shared.pos, rot: b.frame.rot } : shared;
    return { frameA: frameKey(a, hasAngles), frameB: frameKey({ ...b, frame }, hasAngles) };
  }
  return { frameA: frameKey(a, hasAngles), frameB: frameKey(b, hasAngles) };
}

function socketSettings(constraint: DupeConstraint): Entry {
  const ranges = isReversed(constraint) ? reversedRanges(constraint.ranges) : constraint.ranges;
  return {
    min: ranges.map(({ min }) => rounded(min, DECIMALS)),
    max: ranges.map(({ max }) => rounded(max, DECIMALS)),
    friction: ranges.map(({ friction }) => significant(friction, SETTING_DIGITS)),
    rotationOnly: constraint.freedom === "any",
  };
}

const isRound = ({ entity }: ConstraintEnd): boolean =>
  entity !== undefined && (entity.geometry.shapes[0].type === "sphere" || /wheel|tire|moto/.test(entity.model));

/** The first end must be a body. A socket's twist is about an axis of its first body, so a wheel goes first. */
function isReversed({ type, ends: [a, b] }: DupeConstraint): boolean {
  return !a.entity || (type === "AdvBallsocket" && isRound(b) && !isRound(a));
}

/** Builds the joint of one constraint. */
class JointWriter {
  constructor(
    readonly constraint: DupeConstraint,
    readonly scene: SceneBuilder,
    readonly keys: KeyBindings,
    /** Wiremod's controllers, by their saved ids. Each is removed when a joint takes its name. */
    readonly controllers: Map<string, DupeEntity>,
  ) {}

  get collides(): boolean {
    return this.constraint.collides;
  }

  add(type: string, settings: Entry = {}, collide?: boolean, name?: string): Terminal | undefined {
    const { constraint, scene } = this;
    const [a, b] = isReversed(constraint) ? constraint.ends.toReversed() : constraint.ends;
    const mount = {
      type,
      a: bodyOf(a),
      b: bodyOf(b),
      ...frameKeys(constraint, [a, b]),
      collide: (b.entity && collide) || undefined,
    };
    const hidden = (constraint.freedom === "twoEnded" && constraint.saved.number("width") === 0) || undefined;
    return scene.addDevice("joints", name ?? scene.output.names.claim(type, "joint"), constraint.place, mount, {
      ...settings,
      hidden,
    });
  }

  /** Adds a joint that takes the name and the wires of its controller. */
  addControlled(className: string, type: string, settings: Entry, collide?: boolean): Terminal | undefined {
    const key = `${className} ${this.constraint.saved.number("MyCrtl")}`;
    const controller = this.controllers.get(key);
    this.controllers.delete(key);
    const joint = this.add(type, settings, collide, controller?.name);
    this.scene.attach(controller, joint);
    return joint;
  }

  bind(joint: Terminal | undefined, input: string, ...savedKeys: string[]): void {
    const { saved, place } = this.constraint;
    this.keys.bind(
      joint,
      input,
      place,
      savedKeys.map((key) => saved.number(key)),
      saved.flag("toggle"),
    );
  }
}

/** The axle of Wiremod's wheel belongs to the part. */
function addWireWheel({ constraint, scene, collides }: JointWriter, wheel: DupeEntity): void {
  const { saved } = wheel;
  const [, carrier] = constraint.ends;
  const mount = {
    type: "wireWheel",
    on: bodyOf(carrier),
    body: wheel.body,
    at: unlessZero(carrier.frame.pos, DECIMALS),
    direction: directionKey(rotate(carrier.frame.rot, Z)),
  };
  const settings = {
    torque: saved.number("BaseTorque") ?? constraint.saved.number("torque"),
    friction: constraint.saved.number("friction") ?? 0,
    forward: saved.number("fwd"),
    reverse: saved.number("bck"),
    stop: saved.number("stop"),
    flipped: (constraint.saved.number("direction") ?? saved.number("direction")) === -1,
    collide: collides,
  };
  scene.attach(wheel, scene.addDevice("parts", wheel.name, wheel.place, mount, settings));
}

function addMotor(writer: JointWriter): void {
  const { constraint, scene, keys, collides } = writer;
  const { saved, place } = constraint;
  const rotor = constraint.ends[0].entity;
  if (rotor?.className === "gmod_wire_wheel" && !scene.terminals.has(rotor)) {
    addWireWheel(writer, rotor);
    return;
  }
  if (saved.number("forcetime")) scene.output.report.drop(place, "A motor's time limit is left out.");
  const isWheel = rotor?.className === "gmod_wheel";
  // A plain motor's keys overwrite its direction.
  const sign = isWheel && saved.number("direction") === -1 ? -1 : 1;
  const torque = sign * (saved.number("torque") ?? (isWheel ? rotor.saved.number("BaseTorque") : undefined) ?? 500);
  const motor = writer.add("motor", { torque, friction: saved.number("friction") }, collides);
  if (!isWheel) writer.bind(motor, "Go", "numpadkey_fwd", "numpadkey_bwd");
  else {
    const codes = [rotor.saved.number("key_f"), rotor.saved.number("key_r")];
    keys.bind(motor, "Go", place, codes, rotor.saved.table("DT").flag("Toggle") ?? rotor.saved.flag("toggle"));
  }
}

function addElastic(writer: JointWriter): void {
  const { saved, place, restLength } = writer.constraint;
  const relative = saved.number("rdamping") ?? 0;
  if (relative > 0)
    writer.scene.output.report.guess(place, "An elastic's relative damping acts only along the spring.");
  writer.add("elastic", {
    constant: saved.number("constant"),
    damping: (saved.number("damping") ?? 0) + relative,
    length: rounded(restLength, DECIMALS),
    stretchOnly: saved.flag("stretchonly"),
  });
}

function addWireHydraulic(writer: JointWriter): void {
  const { saved, restLength } = writer.constraint;
  const settings = {
    fixed: saved.flag("fixed") ?? false,
    speed: saved.number("speed"),
    stretchOnly: saved.flag("stretchonly"),
  };
  const joint = writer.addControlled("hydraulic", "wireHydraulic", settings);
  if (joint) joint.entry.inputs = { Length: rounded(restLength, DECIMALS) };
}

/** The shorter and the longer of an actuator's two lengths. */
function lengthsOf({ saved, restLength }: DupeConstraint): number[] {
  const lengthAt = (end: number): number =>
    saved.number(`Length${end}`) ?? saved.table("Entity").table(end).number("Length") ?? restLength;
  return [lengthAt(1), lengthAt(2)].map((length) => Math.max(0, length)).sort((p, q) => p - q);
}

function addHydraulic(writer: JointWriter): void {
  const { saved, place } = writer.constraint;
  const [min, max] = lengthsOf(writer.constraint);
  const joint = writer.add("hydraulic", {
    min,
    max,
    speed: saved.number("fwd_speed"),
    fixed: saved.flag("fixed") ?? false,
  });
  writer.keys.bind(joint, "On", place, [saved.number("key")], saved.flag("toggle") ?? true);
}

function addMuscle(writer: JointWriter): void {
  const { scene, constraint, keys } = writer;
  const { saved, place } = constraint;
  const [min] = lengthsOf(constraint);
  const settings = {
    min,
    amplitude: saved.number("amplitude"),
    period: saved.number("period"),
    fixed: saved.flag("fixed") ?? false,
  };
  const joint = writer.add("muscle", settings);
  if (!joint) return;
  const [key, startsOn] = [keys.nameOf(saved.number("key"), place), saved.flag("starton") ?? false];
  if (!key) {
    if (!startsOn) joint.entry.inputs = { On: 0 };
    return;
  }
  const name = scene.output.names.claim(`${joint.name}_key`, "key");
  scene.addDevice(
    "parts",
    name,
    place,
    { type: "keyboard" },
    { key, toggle: true, valueOn: +!startsOn, valueOff: +startsOn },
  );
  scene.addWire(`${joint.name}.On`, `${name}.Out`);
}

function addWinch(writer: JointWriter): void {
  const { saved, place } = writer.constraint;
  const [speed, inwards = speed] = [saved.number("fwd_speed"), saved.number("bwd_speed")];
  if (inwards !== speed)
    writer.scene.output.report.guess(place, "The winch winds in at the speed at which it winds out.");
  writer.bind(writer.add("winch", { speed }), "Go", "fwd_bind", "bwd_bind");
}

function addWeld(writer: JointWriter): void {
  const { saved, place } = writer.constraint;
  const forceLimit = saved.number("forcelimit");
  if (gapOf(writer.constraint) > 1)
    writer.scene.output.report.guess(
      place,
      "The weld conflicts with other welds or parents, so it holds the pose that they give.",
    );
  if (forceLimit && saved.flag("deleteonbreak"))
    writer.scene.output.report.drop(place, "The weld deletes nothing when it breaks.");
  writer.add("weld", { forceLimit }, Boolean(forceLimit) && writer.collides);
}

const CONVERTERS: Readonly<Record<string, (writer: JointWriter, saved: SavedTable) => unknown>> = {
  Weld: addWeld,
  NoCollide: (writer) => writer.add("noCollide"),
  Axis: (writer, saved) => writer.add("axis", { friction: saved.number("friction") }, writer.collides),
  Ballsocket: (writer) => writer.add("ballSocket", {}, writer.collides),
  AdvBallsocket: (writer) => writer.add("advancedBallSocket", socketSettings(writer.constraint), writer.collides),
  Slider: (writer) => writer.add("slider", {}, true),
  Rope: (writer, saved) => {
    const length = (saved.number("length") ?? writer.constraint.restLength) + (saved.number("addlength") ?? 0);
    writer.add("rope", { length: rounded(Math.max(0, length), DECIMALS), rigid: saved.flag("rigid") });
  },
  Elastic: addElastic,
  Keepupright: (writer, saved) =>
    writer.add("keepUpright", { limit: Math.min(saved.number("angularlimit") ?? 1e9, 1e9) }),
  Motor: addMotor,
  WireMotor: (writer, saved) => {
    const settings = { torque: saved.number("torque"), friction: saved.number("friction") ?? 0 };
    writer.addControlled("motor", "wireMotor", settings, writer.collides);
  },
  WireHydraulic: addWireHydraulic,
  Hydraulic: addHydraulic,
  Muscle: addMuscle,
  Winch: addWinch,
};

/** The kind of joint that each class of Wiremod's controllers drives. */
export const CONTROLLER_KINDS = new Map([
  ["gmod_wire_hydraulic", "hydraulic"],
  ["gmod_wire_winch_controller", "hydraulic"],
  ["gmod_wire_motor", "motor"],
]);

export function addJoints(constraints: readonly DupeConstraint[], scene: SceneBuilder, keys: KeyBindings): void {
  const { names, report } = scene.output;
  const controllers = new Map<string, DupeEntity>();
  for (const [id, entity] of scene.entities) {
    const kind = CONTROLLER_KINDS.get(entity.className);
    if (kind) controllers.set(`${kind} ${entity.saved.number("MyId") ?? id}`, entity);
    if (entity.parent)
      scene.add("joints", names.claim(`${entity.name}_parent`, "parent"), {
        type: "parent",
        a: entity.body,
        b: entity.parent.body,
      });
  }
  // The engine closes joints in the scene's order, which must be the order of `closeJoints`.
  const rankOf = ({ freedom }: DupeConstraint): number => [...RIGID_FREEDOMS, freedom].indexOf(freedom);
  for (const constraint of constraints.toSorted((p, q) => rankOf(p) - rankOf(q))) {
    const { type, saved, place } = constraint;
    if (type !== "Weld" && (saved.number("forcelimit") || saved.number("torquelimit")))
      report.drop(place, "The force and torque limits are left out, because only a weld can break.");
    CONVERTERS[type](new JointWriter(constraint, scene, keys, controllers), saved);
  }
  for (const { place } of controllers.values()) report.drop(place, "The controller's constraint is not in the dupe.");
}
