/** Calls that join bodies and part them. */
import type { Body } from "../../../engine/body/body";
import { WeldChange } from "../../../engine/body/pending-assembly";
import type { Device } from "../../../engine/device/device";
import { devicesOf } from "../../../engine/device/graph";
import { TOO_MANY_BREAKABLE_WELDS } from "../../../engine/joints/weld";
import { JOINT_TYPES } from "../../../engine/world/catalogue";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { ownBody } from "./bodies";
import { beginEdit, freshName } from "./edits";

/** Whether a joint of the chip's may be between two bodies already, which a new one would replace. */
function mayBeJoined({ world, changes }: Run, ids: readonly number[]): boolean {
  const [a, b] = ids.map((id) => world.body(id));
  const pair = [ids.join("_"), ids.toReversed().join("_")];
  if (changes.joined.some((name) => pair.some((ends) => `${name}_`.includes(`_${ends}_`)))) return true;
  return a !== undefined && (b !== undefined || ids.length === 1) && devicesBetween(a, b).length > 0;
}

function devicesBetween(a: Body, b: Body | undefined): Device[] {
  const [near, far] = b && b.deviceCount < a.deviceCount ? [b, a] : [a, b];
  return devicesOf(near).filter((device) => (device.a === near ? device.b : device.a) === far);
}

/** The ids of a joint's bodies: two, or one for a joint to the world. */
function endsAt(run: Run, args: Arguments, caused: WeldChange): number[] {
  const ids = args.number(2) === 0 ? [args.number(1)] : [args.number(1), args.number(2)];
  const mayCut = caused === WeldChange.Split || (caused === WeldChange.Merged && mayBeJoined(run, ids));
  beginEdit(run, ids, mayCut ? WeldChange.Split : WeldChange.Merged, caused);
  run.sandbox.charge((run.chip.made.joints.length + run.changes.joined.length) * PRICE.perFilteredBody);
  for (const id of ids) ownBody(run, id);
  if (ids[0] === ids[1]) throw new HostCallError("A joint needs two different bodies");
  return ids;
}

function cut(
  { changes, world }: Run,
  typeName: string,
  ids: number[],
  madeByChip: (name: string) => boolean,
  cutOthers: boolean,
): void {
  changes.onBodies(ids, (a, b) =>
    world.edit(() => {
      for (const device of devicesBetween(a, b)) {
        if (device.setup.typeName !== typeName) continue;
        if (madeByChip(device.name)) world.removeDevice(device);
        else if (cutOthers) world.setBroken(device, true);
      }
    }),
  );
}

/** Makes a joint, in place of any of its type that the chip has made between the two. */
function join(run: Run, ids: number[], typeName: string, settings: object): void {
  const { chip, changes, world } = run;
  const mine = [...chip.made.joints.filter((name) => world.devices.named(name)), ...changes.joined];
  const { joints: most } = chip.settings.quota;
  if (mine.length >= most) throw new HostCallError(`A chip may have ${most} joints of its own at a time`);
  const name = freshName(run, `${chip.name.slice(0, 30)}_${typeName}_${ids.join("_")}`);
  changes.joined = [...changes.joined, name];
  cut(run, typeName, ids, (old) => mine.includes(old), false);
  const setup = { name, kind: "joint", typeName, type: JOINT_TYPES[typeName], settings, collide: false } as const;
  changes.onBodies(ids, (a, b) => world.addDevice(setup, a, b, a.pose, a.pose));
}

function part(run: Run, ids: number[], typeName: string): void {
  const mine = [...run.chip.made.joints, ...run.changes.joined];
  cut(run, typeName, ids, (name) => mine.includes(name), true);
}

/** With "parent" after the force limit, which only E2 gives, the first body rides on the second. */
export function weld(run: Run, args: Arguments): void {
  const ids = endsAt(run, args, WeldChange.Merged);
  const forceLimit = args.number(3);
  if (!(forceLimit >= 0 && forceLimit <= 1e12)) throw new HostCallError("A force limit is a number from 0 to 1e12");
  if (forceLimit > 0 && run.changes.joined.length >= run.world.devices.breakableWeldsLeft)
    throw new HostCallError(TOO_MANY_BREAKABLE_WELDS);
  if (args.text(4) === "parent") join(run, ids, "parent", {});
  else join(run, ids, "weld", { forceLimit });
}

/** E2 may name another type of joint to cut. */
export function unweld(run: Run, args: Arguments): void {
  const typeName = args.text(3) ?? "weld";
  if (!Object.hasOwn(JOINT_TYPES, typeName)) throw new HostCallError("There is no such type of joint");
  part(run, endsAt(run, args, WeldChange.Split), typeName);
}

export function noCollide(run: Run, args: Arguments): void {
  const ids = endsAt(run, args, WeldChange.None);
  if (args.number(3)) join(run, ids, "noCollide", {});
  else part(run, ids, "noCollide");
}
