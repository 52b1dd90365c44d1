/** Calls that create joints at given anchors, such as hinges and ropes, and that adjust them. */
import { z } from "zod";
import type { Body } from "../../../engine/body/body";
import { WeldChange } from "../../../engine/body/pending-assembly";
import type { Device } from "../../../engine/device/device";
import { ORIGIN, type Pose, toWorld } from "../../../engine/math/pose";
import { IDENTITY, shortestArc } from "../../../engine/math/quat";
import { uniformStream } from "../../../engine/math/random";
import { vector } from "../../../engine/math/value-schemas";
import { isZero, length, normalize, sub, type Vec3, Z } from "../../../engine/math/vec3";
import { JOINT_TYPES } from "../../../engine/world/catalogue";
import { ownBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { type CallParam, number, numberIn, options } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import { HostCallError } from "../../sandbox/fault";
import type { WorldDraft } from "../draft/draft";
import { beginJointEdit, JOINT_EDIT, jointEnds, requireRoomForJoint } from "./joints";

const TYPE_NAMES = ["axis", "ballSocket", "advancedBallSocket", "slider", "rope", "elastic"];

/** The largest distance of an anchor from its body's origin, and the longest rope or spring, in units. */
const MAX_LEVER = 4096;
const MAX_LENGTH = 65_536;

const SET_LENGTH_FUEL = 600;

interface JointRequest {
  readonly type: string;
  /** Identifies the joint among those that the chip has created on the first body. */
  readonly key: number | string;
  /** The anchor, in the frame of the first body's origin. */
  readonly at: Vec3;
  /** In the second body's frame, or in the world's: a two-ended joint's other anchor, or else a point on the axis. */
  readonly to: Vec3;
  readonly collide: boolean;
  readonly settings: object;
}

/** The schema is built at first use, to keep start-up fast. */
const requestSchema = z.lazy(() => {
  const [first, ...rest] = TYPE_NAMES.map((name) =>
    z.strictObject({
      type: z.literal(name),
      key: z.union([z.number(), z.string()]),
      at: vector,
      to: vector,
      collide: z.boolean(),
      settings: z.strictObject(JOINT_TYPES[name].settings),
    }),
  );
  return z.discriminatedUnion("type", [first, ...rest]) as z.ZodType<JointRequest>;
});

const digestOf = (value: unknown): string =>
  Math.floor(uniformStream(JSON.stringify(value))() * 0x1_0000_0000).toString(36);

/**
 * A joint's name follows from its body and its key, so the script finds the joint again after a reload or a save.
 */
function nameForKey(draft: WorldDraft, id: number, key: number | string): string {
  const isPlainIndex = typeof key === "number" && Number.isInteger(key) && key >= 0 && key < 1e9;
  return draft.nameAfterChip(30, `joint_${id}_${isPlainIndex ? `i${key}` : `x${digestOf(key)}`}`);
}

/** `unusedName` may have appended a number to the stem. */
const findByStem = (names: readonly string[], stem: string): string | undefined =>
  names.find((name) => name === stem || name.startsWith(`${stem}_`));

function findIndexed(draft: WorldDraft, id: number, index: number): string | undefined {
  const own = draft.spawnedJoints();
  draft.run.charge(own.length * SCAN_FUEL);
  return findByStem(own, nameForKey(draft, id, index));
}

/** Queues an operation on one of the chip's joints. The operation is skipped if the joint has gone by then. */
function enqueueOnJoint(draft: WorldDraft, id: number, name: string, operation: (joint: Device) => void): void {
  draft.enqueueOn([id], (body) => {
    const joint = draft.world.devices.named(name);
    if (joint?.a === body) operation(joint);
  });
}

/** The world poses of the two ends. As in Garry's Mod, a ball socket's axes are the world's when it is created. */
function endsOf({ type, at, to }: JointRequest, a: Body, b: Body | undefined): [Pose, Pose] {
  const [pos, other] = [toWorld(a.origin, at), toWorld(b?.origin ?? ORIGIN, to)];
  const axis = normalize(sub(pos, other));
  const { twoEnded, coordinate } = JOINT_TYPES[type];
  const rot = isZero(axis) || !(twoEnded || coordinate) ? IDENTITY : shortestArc(Z, axis);
  return [
    { pos, rot },
    { pos: twoEnded ? other : pos, rot },
  ];
}

function checkLevers(draft: WorldDraft, [a, b]: readonly number[], { type, at, to }: JointRequest): void {
  const shared = b && !JOINT_TYPES[type].twoEnded && sub(toWorld(draft.originOf(a), at), draft.originOf(b).pos);
  if (length(at) > MAX_LEVER || (b && length(shared || to) > MAX_LEVER))
    throw new HostCallError(`A joint's anchor may be at most ${MAX_LEVER} units from each of its bodies`);
}

const springConstant = (what: string, max: number): CallParam<number> =>
  numberIn(-1, max, `${what} is a number from 0 to ${max}`);

export const ANCHORED_JOINT_CALLS = {
  /** Replaces the chip's joint with the same key on the first body. */
  addAnchoredJoint: defineCall({
    ...JOINT_EDIT,
    params: [jointEnds, options(requestSchema)],
    handle(draft: WorldDraft, ids, request) {
      const { world } = draft;
      const { type: typeName, key, settings, collide } = request;
      const type = JOINT_TYPES[typeName];
      const conflict = type.check?.(settings);
      if (conflict) throw new HostCallError(conflict);
      checkLevers(draft, ids, request);
      const own = beginJointEdit(draft, ids, WeldChange.None);
      const stem = nameForKey(draft, ids[0], key);
      const replaced = findByStem(own, stem);
      const name = replaced ?? draft.unusedName(stem);
      if (replaced) enqueueOnJoint(draft, ids[0], name, (joint) => world.removeDevice(joint));
      else {
        requireRoomForJoint(draft, own);
        draft.newJoints = [...draft.newJoints, name];
      }
      const setup = { name, kind: "joint", typeName, type, settings, collide, spawned: true } as const;
      draft.enqueueOn(
        ids,
        (a, b) => world.devices.named(name) ?? world.addDevice(setup, a, b, ...endsOf(request, a, b)),
      );
    },
  }),

  /** Sets the length of a rope, or the rest length of a spring, by its index. This causes no rebuild. */
  setJointLength: defineCall({
    family: "edit",
    fuel: SET_LENGTH_FUEL,
    params: [ownBody, number, numberIn(0, MAX_LENGTH, `A length is a number from 0 to ${MAX_LENGTH}`)],
    handle(draft: WorldDraft, id, index, newLength) {
      const name = findIndexed(draft, id, index);
      if (!name) return;
      draft.noteMotion(id);
      enqueueOnJoint(draft, id, name, (joint) => {
        const state = joint.state as Record<string, number>;
        const key = joint.setup.typeName === "rope" ? "length" : "rest";
        if (state[key] === undefined || state[key] === newLength) return;
        state[key] = newLength;
        for (const body of joint.bodies) if (!body.pendingAssembly) body.assembly.joltBody.wake();
      });
    },
  }),

  /** Sets a spring's constant and its damping, by its index. A negative value leaves that setting unchanged. */
  setSpringConstants: defineCall({
    ...JOINT_EDIT,
    params: [ownBody, number, springConstant("A spring constant", 1e12), springConstant("A damping", 1e9)],
    handle(draft: WorldDraft, id, index, constant, damping) {
      const { world } = draft;
      const name = findIndexed(draft, id, index);
      if (!name) return;
      draft.chargeRebuild([id], WeldChange.Merged);
      const changes = { ...(constant >= 0 && { constant }), ...(damping >= 0 && { damping }) };
      // The settings decide whether the spring is a force or a constraint, so the joint is created again.
      enqueueOnJoint(draft, id, name, (joint) => {
        const { setup, a, b, endA, endB, state, broken } = joint;
        if (setup.typeName !== "elastic") return;
        world.removeDevice(joint);
        const settings = { ...setup.settings, ...changes };
        world.addDevice({ ...setup, settings }, a, b, endA, endB, broken).state = { ...state };
      });
    },
  }),
};
