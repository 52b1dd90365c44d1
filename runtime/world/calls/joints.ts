/** Calls that create and cut joints. */
import type { Body } from "../../../engine/body/body";
import { WeldChange } from "../../../engine/body/pending-assembly";
import type { Device } from "../../../engine/device/device";
import { devicesOf } from "../../../engine/device/graph";
import { TOO_MANY_BREAKABLE_WELDS } from "../../../engine/joints/weld";
import { JOINT_TYPES } from "../../../engine/world/catalogue";
import { requireOwnBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { type CallParam, numberIn, refine, text } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import { HostCallError } from "../../sandbox/fault";
import type { WorldDraft } from "../draft/draft";
import { EDIT_FUEL } from "../draft/prices";

export const JOINT_EDIT = { family: "edit", fuel: EDIT_FUEL } as const;

/** The ids of a joint's bodies. The guest passes 0 as the second id for a joint to the world, which has one body. */
export const jointEnds: CallParam<readonly number[], WorldDraft> = {
  stub: ["number", "number"],
  read(args, index, draft) {
    const [a, b] = [args.number(index), args.number(index + 1)];
    const ids = b === 0 ? [a] : [a, b];
    for (const id of ids) requireOwnBody(draft, id);
    if (a === b) throw new HostCallError("A joint needs two different bodies");
    return ids;
  },
};

const jointType = refine(text, (name) => {
  if (!Object.hasOwn(JOINT_TYPES, name)) throw new HostCallError("There is no such type of joint");
  return name;
});

function devicesBetween(a: Body, b: Body | undefined): Device[] {
  const [near, far] = b && b.deviceCount < a.deviceCount ? [b, a] : [a, b];
  return devicesOf(near).filter((device) => (device.a === near ? device.b : device.a) === far);
}

/** Whether the bodies may already have a joint that a new one would replace. */
function mayBeJoined({ world, newJoints }: WorldDraft, ids: readonly number[]): boolean {
  const [a, b] = ids.map((id) => world.body(id));
  const suffixes = [ids.join("_"), ids.toReversed().join("_")];
  if (newJoints.some((name) => suffixes.some((suffix) => `${name}_`.includes(`_${suffix}_`)))) return true;
  return a !== undefined && (b !== undefined || ids.length === 1) && devicesBetween(a, b).length > 0;
}

/** Charges for a change to the joints between two bodies, and returns the names of the chip's own joints. */
export function beginJointEdit(draft: WorldDraft, ids: readonly number[], caused: WeldChange): string[] {
  const mayCut = caused === WeldChange.Split || (caused === WeldChange.Merged && mayBeJoined(draft, ids));
  draft.chargeRebuild(ids, mayCut ? WeldChange.Split : WeldChange.Merged, caused);
  for (const id of ids) {
    if (mayCut) draft.noteSplit(id);
    else draft.notePlacement(id);
  }
  const own = draft.spawnedJoints();
  draft.run.charge(own.length * SCAN_FUEL);
  return own;
}

export function requireRoomForJoint({ run }: WorldDraft, own: readonly string[]): void {
  const { quota } = run.chip.settings;
  if (own.length >= quota.joints)
    throw new HostCallError(`A chip may have ${quota.joints} joints of its own at a time`);
}

/** Queues `operation` for each joint of a type between the bodies. */
function forEachJoint(
  draft: WorldDraft,
  ids: readonly number[],
  typeName: string,
  operation: (joint: Device) => void,
): void {
  draft.enqueueOn(ids, (a, b) =>
    draft.world.edit(() => {
      for (const device of devicesBetween(a, b)) if (device.setup.typeName === typeName) operation(device);
    }),
  );
}

/** Creates a joint. It replaces any joint of its type that the chip has created between the same bodies. */
function addJoint(
  draft: WorldDraft,
  ids: readonly number[],
  typeName: string,
  caused: WeldChange,
  settings = {},
): void {
  const { world } = draft;
  const own = beginJointEdit(draft, ids, caused);
  requireRoomForJoint(draft, own);
  const name = draft.unusedName(draft.nameAfterChip(30, `${typeName}_${ids.join("_")}`));
  draft.newJoints = [...draft.newJoints, name];
  forEachJoint(draft, ids, typeName, (joint) => {
    if (own.includes(joint.name)) world.removeDevice(joint);
  });
  const setup = { name, kind: "joint", typeName, type: JOINT_TYPES[typeName], settings, collide: false } as const;
  draft.enqueueOn(ids, (a, b) => world.addDevice(setup, a, b, a.pose, a.pose));
}

/** Removes the chip's own joints of a type between the bodies, and breaks all others of that type. */
function cutJoints(draft: WorldDraft, ids: readonly number[], typeName: string, caused: WeldChange): void {
  const { world } = draft;
  const own = beginJointEdit(draft, ids, caused);
  forEachJoint(draft, ids, typeName, (joint) =>
    own.includes(joint.name) ? world.removeDevice(joint) : world.setBroken(joint, true),
  );
}

export const JOINT_CALLS = {
  addWeld: defineCall({
    ...JOINT_EDIT,
    params: [jointEnds, numberIn(0, 1e12, "A force limit is a number from 0 to 1e12")],
    handle(draft: WorldDraft, ids, forceLimit) {
      if (forceLimit > 0 && draft.newJoints.length >= draft.world.devices.breakableWeldsLeft)
        throw new HostCallError(TOO_MANY_BREAKABLE_WELDS);
      addJoint(draft, ids, "weld", WeldChange.Merged, { forceLimit });
    },
  }),

  /** Makes the first body a child of the second. */
  addParent: defineCall({
    ...JOINT_EDIT,
    params: [jointEnds],
    handle: (draft: WorldDraft, ids) => addJoint(draft, ids, "parent", WeldChange.Merged),
  }),

  cutJoints: defineCall({
    ...JOINT_EDIT,
    params: [jointEnds, jointType],
    handle: (draft: WorldDraft, ids, typeName) => cutJoints(draft, ids, typeName, WeldChange.Split),
  }),

  addNoCollide: defineCall({
    ...JOINT_EDIT,
    params: [jointEnds],
    handle: (draft: WorldDraft, ids) => addJoint(draft, ids, "noCollide", WeldChange.None),
  }),

  /** Costs less than `cutJoints`, because it cannot split an assembly. */
  cutNoCollide: defineCall({
    ...JOINT_EDIT,
    params: [jointEnds],
    handle: (draft: WorldDraft, ids) => cutJoints(draft, ids, "noCollide", WeldChange.None),
  }),
};
