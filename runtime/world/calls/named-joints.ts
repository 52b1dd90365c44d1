/** Calls that find, read and drive a joint. The guest refers to a joint by its full name. */

import type { Device } from "../../../engine/device/device";
import { limitsOf, speedOf } from "../../../engine/joints/coordinate";
import { memoize } from "../../../engine/math/memoize";
import { pack } from "../../../engine/math/packed";
import type { Port } from "../../../engine/math/ports";
import { defineCall } from "../../chip/call";
import { number, refine, rest, text } from "../../chip/params";
import { type JointInfo, JointReading, Slot } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import { namesSeenFrom } from "../../text/scoped-names";
import { quote, suggest } from "../../text/suggestions";
import type { WorldDraft } from "../draft/draft";
import { QUERY_FUEL } from "../draft/prices";
import { ownsDevice } from "./ownership";

const READ_FUEL = 80;
const DRIVE_FUEL = 120;

/** The fuel for comparing one joint's name with a misspelt name, and the most names that are compared. */
const SUGGESTION_FUEL = 100;
const MAX_SUGGESTION_CANDIDATES = 2000;

/** The output behind each reading, in the order of `JointReading`. */
const OUTPUTS = ["angle", "length", "speed", "torque", "force"];

/** The inputs of each type of servo, in the order of `drive`'s arguments. */
const SERVO_INPUTS: Readonly<Record<string, readonly string[] | undefined>> = {
  servo: ["Angle", "Speed", "Torque"],
  linearServo: ["Length", "Speed", "Force"],
};

const isSceneJoint = (device: Device | undefined): device is Device =>
  device?.setup.kind === "joint" && !device.setup.creator;

/** A joint that another device has created has that device's name in scripts, and its own name as `key`. */
export function jointInfo({ name, setup: { creator, typeName }, a, b }: Device): JointInfo {
  const ends = [a?.id ?? 0, b?.id ?? 0] as const;
  return creator ? [creator, typeName, ...ends, name] : [name, typeName, ...ends];
}

export const wrongTypeError = ({ name, setup }: Device, consequence: string): HostCallError =>
  new HostCallError(`The joint ${quote(name)} has the type ${setup.typeName}, so ${consequence}`);

function noSuchJointError(draft: WorldDraft, name: string): HostCallError {
  const { world, run } = draft;
  const names: string[] = [];
  let visited = 0;
  for (const device of world.devices) {
    if (++visited > MAX_SUGGESTION_CANDIDATES) return new HostCallError(`There is no joint ${quote(name)}`);
    run.charge(SUGGESTION_FUEL);
    if (isSceneJoint(device) && ownsDevice(draft, device)) names.push(device.name);
  }
  const isPart = draft.findDevice(name, ({ setup }) => setup.kind === "part");
  const kind = isPart ? "part" : draft.resolve(name, (each) => world.bodyNamed(each)) && "body";
  const problem = kind ? `${quote(name)} is a ${kind}, not a joint` : `There is no joint ${quote(name)}`;
  return new HostCallError(`${problem}. ${suggest(name, namesSeenFrom(draft.scope, names))}`);
}

/** Throws `HostCallError` unless the joint exists, and its bodies have the chip's owner. */
export function requireOwnJoint(name: string, draft: WorldDraft): Device {
  const joint = draft.world.devices.named(name);
  if (joint?.setup.kind !== "joint") throw new HostCallError(`The joint ${quote(name)} has been removed`);
  if (!ownsDevice(draft, joint)) throw new HostCallError(`The joint ${quote(name)} has another owner`);
  return joint;
}

const ownJoint = refine(text, requireOwnJoint);

function readOutput(joint: Device, output: string): number {
  const port = joint.ports.get(output);
  if (port) return port.value as number;
  if (output === "speed" && joint.type.coordinate) return speedOf(joint);
  const others = OUTPUTS.filter((each) => joint.ports.has(each) || (each === "speed" && joint.type.coordinate));
  throw wrongTypeError(joint, `it has no ${output}${others.length ? `. It has: ${others.join(", ")}` : ""}`);
}

interface ServoInput {
  readonly port: Port;
  /** The input's name among the wires. It is kept, because joining and hashing it would be most of a call's time. */
  readonly signal: string;
}

const inputsOf = memoize((servo: Device): readonly ServoInput[] => {
  const names = SERVO_INPUTS[servo.setup.typeName];
  if (!names) throw wrongTypeError(servo, "it cannot be driven. Only a servo or a linearServo can");
  return names.map((name) => ({ port: servo.ports.get(name) as Port, signal: `${servo.name}.${name}` }));
});

export const NAMED_JOINT_CALLS = {
  findJoint: defineCall({
    family: "find",
    fuel: QUERY_FUEL.base,
    params: [text],
    returns: "json",
    handle(draft: WorldDraft, name): JointInfo {
      const joint = draft.findDevice(name, isSceneJoint);
      if (!joint) throw noSuchJointError(draft, name);
      return jointInfo(joint);
    },
  }),

  /** Returns 1 if the joint exists and is not broken. */
  checkJoint: defineCall({
    fuel: READ_FUEL,
    params: [text],
    returns: "number",
    handle({ world }: WorldDraft, name) {
      const joint = world.devices.named(name);
      return joint?.setup.kind === "joint" && !joint.broken ? 1 : 0;
    },
  }),

  /** Writes a `JointReading` to the shared slots, from `Slot.Result` on. */
  readJoint: defineCall({
    fuel: READ_FUEL,
    params: [ownJoint, number],
    handle({ run }: WorldDraft, joint, reading) {
      const { shared } = run.sandbox;
      const { coordinate, gearTerms } = joint.type;
      if (OUTPUTS[reading]) shared[Slot.Result] = readOutput(joint, OUTPUTS[reading]);
      else if (reading === JointReading.Limits) {
        if (!coordinate) throw wrongTypeError(joint, "it has no limits. Only a hinge or a slider has");
        shared.set(limitsOf(joint), Slot.Result);
      } else {
        if (gearTerms) throw wrongTypeError(joint, "it has no anchor and no axis");
        pack(shared, Slot.Result, reading === JointReading.Anchor ? joint.endA.pos : joint.axis);
      }
    },
  }),

  /** Takes the values of the servo's first one, two or three inputs. The other inputs become 0, unless they are wired. */
  driveJoint: defineCall({
    family: "push",
    fuel: DRIVE_FUEL,
    params: [ownJoint, rest],
    handle({ run }: WorldDraft, servo, { args, start }) {
      const inputs = inputsOf(servo);
      const { sources } = run.chip.runtime.wires;
      const given = Math.min(args.count - start, inputs.length);
      for (let i = 0; i < given; i++) {
        const { signal } = inputs[i];
        const source = sources.get(signal);
        if (source) throw new HostCallError(`${quote(signal)} cannot be driven: it is wired to ${source}`);
        if (!Number.isFinite(args.number(start + i)))
          return run.warn(`The joint ${quote(servo.name)} was not driven, since a value is not finite.`);
      }
      for (let i = 0; i < inputs.length; i++) {
        const { port, signal } = inputs[i];
        if (i < given) run.writePort(port, args.number(start + i));
        else if (run.readPort(port) !== 0 && !sources.has(signal)) run.writePort(port, 0);
      }
    },
  }),
};
