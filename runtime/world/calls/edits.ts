/** Calls that make, change and remove bodies. */
import { z } from "zod";
import { type BodySettings, type BodyState, clampMass, poseAfterOriginChange } from "../../../engine/body/body";
import { WeldChange } from "../../../engine/body/pending-assembly";
import { ignite } from "../../../engine/damage/fire";
import type { Motion } from "../../../engine/math/pose";
import { fromAngles, rotate } from "../../../engine/math/quat";
import { RADIANS_PER_DEGREE } from "../../../engine/math/trig";
import { MAX_COORDINATE } from "../../../engine/math/units";
import { identifier, seconds, vector } from "../../../engine/math/value-schemas";
import { clampLength, maxAbs, scale } from "../../../engine/math/vec3";
import { setKinematicTarget } from "../../../engine/world/kinematics";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { Edit, Slot } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { MAX_COUNTS } from "../../scene/parse";
import { resolveBody } from "../../scene/resolve/body";
import { ShapeFactory } from "../../scene/resolve/shapes";
import { bodyKeys, primitiveKeys } from "../../scene/schema/body";
import { ownBody } from "./bodies";
import { optionsAt, vectorAt } from "./crossing";
import { propEdit } from "./prop-edits";

/** How far a spawned body may reach from its centre, in units. */
const MAX_SPAWN_REACH = 1000;

/** A script cannot choose whose a body is, nor slow the whole world with it. */
const spawnSchema = z
  .strictObject({ ...primitiveKeys, ...bodyKeys, name: identifier.optional() })
  .omit({ owner: true, maxTimeStep: true, speedLimit: true, spinLimit: true, layers: true, mask: true });

const moveSchema = z.strictObject({ pos: vector, angles: vector.optional(), seconds: seconds.default(0) });

/** An edit rebuilds the body's assembly, and tunes the solver for its whole contraption. */
export function beginEdit(run: Run, ids: readonly number[], tolerated: WeldChange, caused = WeldChange.None): void {
  run.require("edit");
  const { editCharges, changes, sandbox } = run;
  editCharges.note(tolerated, caused);
  sandbox.charge(PRICE.edit + editCharges.take(ids, changes.joined.length));
  sandbox.shared[Slot.Window] = sandbox.shared[Slot.MotionWindow] = -1;
}

/** A new velocity or spin rebuilds nothing. */
function beginRedirect(run: Run): void {
  run.require("edit");
  const { editCharges, sandbox } = run;
  editCharges.note(WeldChange.None, WeldChange.None);
  sandbox.charge(PRICE.setVelocity);
  sandbox.shared[Slot.Window] = sandbox.shared[Slot.MotionWindow] = -1;
}

export function freshName(run: Run, stem: string): string {
  const taken = (name: string): boolean =>
    run.chip.host.has(name) || run.changes.idNamed(name) !== undefined || run.changes.joined.includes(name);
  let name = stem;
  for (let i = 2; taken(name); i++) name = `${stem}_${i}`;
  return name;
}

/** The ids of the chip's spawned bodies that are still there. */
export const spawnedBy = ({ chip, changes }: Run): number[] =>
  [...chip.made.bodies, ...changes.spawned].filter((id) => changes.settingsOf(id));

export function spawn(run: Run, args: Arguments): number {
  beginEdit(run, [], WeldChange.Merged);
  const { chip, changes, world } = run;
  const { quota, owner } = chip.settings;
  const mine = spawnedBy(run);
  return optionsAt(args, 1, spawnSchema, ({ name: wanted, ...entry }) => {
    const existing = mine.find((id) => changes.settingsOf(id)?.name === wanted);
    if (existing) return existing;
    const name = freshName(run, wanted ?? `${chip.name.slice(0, 40)}_${changes.nextId}`);
    if (wanted === "world" || name !== (wanted ?? name)) throw new HostCallError(`The name "${wanted}" is taken`);
    if (mine.length >= quota.bodies)
      throw new HostCallError(`A chip may have ${quota.bodies} spawned bodies at a time`);
    if (world.bodyCount + changes.spawned.length >= MAX_COUNTS.bodies) throw new HostCallError("The world is full");
    const plan = resolveBody(name, { ...entry, owner }, world.settings.materials, new ShapeFactory());
    if (plan.settings.shape.boundingRadius > MAX_SPAWN_REACH)
      throw new HostCallError(`A spawned body may reach ${MAX_SPAWN_REACH} units from its centre`);
    return changes.spawn({ ...plan, settings: { ...plan.settings, spawned: true } });
  });
}

function editFor(run: Run, { settings, motion }: BodyState, args: Arguments): [Partial<BodySettings>, Partial<Motion>] {
  const word = args.text(2);
  if (word !== undefined) return [propEdit(run, settings, word, args), {}];
  const kind = args.number(2);
  const number = args.number(3);
  if (kind === Edit.Frozen) return [{ frozen: Boolean(number) }, {}];
  if (kind === Edit.Gravity) return [{ gravity: Boolean(number) }, {}];
  if (kind === Edit.Drag) return [{ drag: Boolean(number) }, {}];
  if (kind === Edit.Collide) return [{ collide: Boolean(number) }, {}];
  if (kind === Edit.Mass) {
    if (!(number > 0)) throw new HostCallError("A mass is a number above 0");
    return [{ mass: clampMass(number) }, {}];
  }
  const value = vectorAt(args, 3);
  if (!(maxAbs(value) <= MAX_COORDINATE))
    throw new HostCallError(`Expected three finite numbers within ±${MAX_COORDINATE}`);
  const { speedLimit, spinLimit } = run.world.settings;
  if (kind === Edit.Pos) return [{}, poseAfterOriginChange(settings.shape, motion, { pos: value })];
  if (kind === Edit.Angles) return [{}, poseAfterOriginChange(settings.shape, motion, { rot: fromAngles(value) })];
  if (kind === Edit.Vel) return [{}, { vel: clampLength(value, speedLimit) }];
  return [{}, { angVel: clampLength(rotate(motion.rot, scale(value, RADIANS_PER_DEGREE)), spinLimit) }];
}

/** Moving or freezing a body does the same to all that is welded to it. */
function ownGroup(run: Run, id: number): void {
  const assembly = run.world.body(id)?.assembly;
  if (!assembly || assembly.owner === run.chip.settings.owner) return;
  run.sandbox.charge(assembly.members.length * PRICE.perFilteredBody);
  for (const member of assembly.members) if (run.changes.settingsOf(member.id)) ownBody(run, member.id);
}

/** The edits that change one body alone, as do those named by a word. The others act on its whole rigid piece. */
const OWN_EDITS = [Edit.Mass, Edit.Gravity, Edit.Drag, Edit.Collide];

export function editBody(run: Run, args: Arguments): void {
  const id = args.number(1);
  const kind = args.number(2);
  if (kind === Edit.Vel || kind === Edit.AngVel) beginRedirect(run);
  else if (kind === Edit.Remove) beginEdit(run, [id], WeldChange.Split, WeldChange.Split);
  else beginEdit(run, [id], OWN_EDITS.includes(kind) || args.text(2) ? WeldChange.Split : WeldChange.None);
  ownBody(run, id);
  if (kind === Edit.Remove) {
    run.changes.remove(id);
    return;
  }
  ownGroup(run, id);
  run.changes.edit(id, ...editFor(run, run.changes.view(id) as BodyState, args));
}

export function moveBody(run: Run, args: Arguments): void {
  const id = args.number(1);
  run.require("edit");
  run.sandbox.charge(PRICE.marker + (run.world.body(id)?.assembly.members.length ?? 0) * PRICE.port);
  ownBody(run, id);
  ownGroup(run, id);
  if (!run.changes.settingsOf(id)?.kinematic)
    throw new HostCallError("Only a kinematic body can be moved; push any other");
  optionsAt(args, 2, moveSchema, ({ pos, angles, seconds }) =>
    run.changes.onBodies([id], (body) =>
      setKinematicTarget(run.world, body, { pos, ...(angles && { rot: fromAngles(angles) }) }, seconds),
    ),
  );
}

/** The body and the amount of a call that harms. */
function harmAt(run: Run, args: Arguments): [id: number, amount: number] {
  const [id, amount] = [args.number(1), args.number(2)];
  run.require("edit");
  run.sandbox.charge(PRICE.harm);
  ownBody(run, id);
  if (!(amount >= 0 && amount <= 1e9)) throw new HostCallError("Expected a number from 0 to 1e9");
  return [id, amount];
}

export function damageBody(run: Run, args: Arguments): void {
  const [id, amount] = harmAt(run, args);
  const { health } = run.changes.conditionOf(id);
  run.changes.befall(id, { health: health && Math.max(0, health - amount) }, (body) =>
    run.world.damage.apply(body, amount, "direct"),
  );
}

export function igniteBody(run: Run, args: Arguments): void {
  const [id, time] = harmAt(run, args);
  run.changes.befall(id, { burnsUntil: time || undefined }, (body) => ignite(run.world, body, time));
}
