/** Calls that change what is in the world. */
import { type BodySettings, type BodyState, clampMass, type Motion } from "../../../engine/body";
import { JOINT_TYPES } from "../../../engine/catalogue";
import { fromAngles, rotate } from "../../../engine/math/quat";
import { RADIANS_PER_DEGREE } from "../../../engine/math/trig";
import { clampLength, maxAbs, scale } from "../../../engine/math/vec3";
import { identifier } from "../../../engine/settings";
import { reachOf } from "../../../engine/shape";
import { MAX_COORDINATE } from "../../../engine/units";
import { Edit, Slot } from "../../guest/protocol";
import { Refusal } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { MOST } from "../../scene/parse";
import { bodySchema } from "../../scene/schema";
import { materialNamed, planBody } from "../../scene/to-engine";
import { PRICE } from "../quota";
import type { Run } from "../run";
import { ownBody } from "./bodies";
import { optionsAt, vectorAt } from "./crossing";

/** How far a spawned body may reach from its centre, in units. */
const MAX_SPAWN_REACH = 1000;

const spawnSchema = bodySchema.omit({ owner: true }).extend({ name: identifier.optional() });

/** An edit rebuilds the body's assembly, and tunes the solver for its whole contraption. */
function beginEdit(run: Run, ...ids: number[]): void {
  run.require("edit");
  const { world, changes, sandbox } = run;
  const bodies = ids.flatMap((id) => world.body(id) ?? []).flatMap((body) => [...world.contraptionOf(body)]);
  const things = bodies.reduce((sum, body) => sum + 1 + body.devices.length, 0) + 3 * changes.joined.length;
  sandbox.charge(PRICE.edit + things * PRICE.editPerThing + world.contacts.pairCount * PRICE.editPerContact);
  sandbox.shared[Slot.Window] = sandbox.shared[Slot.MotionWindow] = -1;
}

function freshName(run: Run, stem: string): string {
  const taken = (name: string): boolean =>
    run.chip.host.has(name) || run.changes.idNamed(name) !== undefined || run.changes.joined.includes(name);
  let name = stem;
  for (let i = 2; taken(name); i++) name = `${stem}_${i}`;
  return name;
}

export function spawn(run: Run, args: Arguments): number {
  beginEdit(run);
  const { chip, changes, world } = run;
  const { quota, owner } = chip.settings;
  const mine = [...chip.made.bodies, ...changes.spawned].filter((id) => changes.settingsOf(id));
  return optionsAt(args, 1, spawnSchema, ({ name: wanted, ...entry }) => {
    const existing = mine.find((id) => changes.settingsOf(id)?.name === wanted);
    if (existing) return existing;
    const name = freshName(run, wanted ?? `${chip.name.slice(0, 40)}_${changes.nextId}`);
    if (wanted === "world" || name !== (wanted ?? name)) throw new Refusal(`The name "${wanted}" is taken`);
    if (mine.length >= quota.bodies) throw new Refusal(`A chip may have ${quota.bodies} spawned bodies at a time`);
    if (world.bodyCount + changes.spawned.length >= MOST.bodies) throw new Refusal("The world is full");
    const plan = planBody(name, { ...entry, owner }, materialNamed(entry.material));
    if (reachOf(plan.settings.shape) > MAX_SPAWN_REACH)
      throw new Refusal(`A spawned body may reach ${MAX_SPAWN_REACH} units from its centre`);
    return changes.spawn(plan);
  });
}

function editFor(run: Run, { motion }: BodyState, args: Arguments): [Partial<BodySettings>, Partial<Motion>] {
  const kind = args.number(2);
  const number = args.number(3);
  if (kind === Edit.Frozen) return [{ frozen: Boolean(number) }, {}];
  if (kind === Edit.Mass) {
    if (!(number > 0)) throw new Refusal("A mass is a number above 0");
    return [{ mass: clampMass(number) }, {}];
  }
  const value = vectorAt(args, 3);
  if (!(maxAbs(value) <= MAX_COORDINATE)) throw new Refusal(`Expected three finite numbers within ±${MAX_COORDINATE}`);
  const { speedLimit, spinLimit } = run.world.settings;
  if (kind === Edit.Pos) return [{}, { pos: value }];
  if (kind === Edit.Angles) return [{}, { rot: fromAngles(value) }];
  if (kind === Edit.Vel) return [{}, { vel: clampLength(value, speedLimit) }];
  return [{}, { spin: clampLength(rotate(motion.rot, scale(value, RADIANS_PER_DEGREE)), spinLimit) }];
}

export function editBody(run: Run, args: Arguments): void {
  const id = args.number(1);
  beginEdit(run, id);
  ownBody(run, id);
  if (args.number(2) === Edit.Remove) {
    run.changes.remove(id);
    return;
  }
  // Moving or freezing a body does the same to all that is welded to it.
  for (const member of run.world.body(id)?.assembly.members ?? [])
    if (run.changes.settingsOf(member.id)) ownBody(run, member.id);
  run.changes.edit(id, ...editFor(run, run.changes.view(id) as BodyState, args));
}

/** The ids of a weld's bodies: two, or one for a weld to the world. */
function endsAt(run: Run, args: Arguments): number[] {
  const ids = args.number(2) === 0 ? [args.number(1)] : [args.number(1), args.number(2)];
  beginEdit(run, ...ids);
  for (const id of ids) ownBody(run, id);
  if (ids[0] === ids[1]) throw new Refusal("A weld needs two different bodies");
  return ids;
}

function cutWelds(
  { changes, world }: Run,
  ids: number[],
  madeByChip: (name: string) => boolean,
  cutOthers: boolean,
): void {
  changes.onBodies(ids, (a, b) =>
    world.edit(() => {
      for (const device of a.devices) {
        if (device.setup.typeName !== "weld" || (device.a === a ? device.b : device.a) !== b) continue;
        if (madeByChip(device.name)) world.removeDevice(device);
        else if (cutOthers) world.setBroken(device, true);
      }
    }),
  );
}

export function weld(run: Run, args: Arguments): void {
  const ids = endsAt(run, args);
  const { chip, changes, world } = run;
  const forceLimit = args.number(3);
  if (!(forceLimit >= 0 && forceLimit <= 1e12)) throw new Refusal("A force limit is a number from 0 to 1e12");
  const mine = [...chip.made.joints.filter((name) => world.devices.named(name)), ...changes.joined];
  const { joints: most } = chip.settings.quota;
  if (mine.length >= most) throw new Refusal(`A chip may have ${most} welds of its own at a time`);
  const name = freshName(run, `${chip.name.slice(0, 30)}_weld_${ids.join("_")}`);
  changes.joined = [...changes.joined, name];
  cutWelds(run, ids, (old) => mine.includes(old), false);
  const setup = {
    name,
    kind: "joint",
    typeName: "weld",
    type: JOINT_TYPES.weld,
    settings: { forceLimit },
    collide: false,
  } as const;
  changes.onBodies(ids, (a, b) => world.addDevice(setup, a, b, a.pose, a.pose));
}

export function unweld(run: Run, args: Arguments): void {
  const mine = [...run.chip.made.joints, ...run.changes.joined];
  cutWelds(run, endsAt(run, args), (name) => mine.includes(name), true);
}
