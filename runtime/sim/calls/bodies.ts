import { momentsOf, originOf } from "../../../engine/body";
import { rotate, unrotate } from "../../../engine/math/quat";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { X, Y, Z } from "../../../engine/math/vec3";
import { mayCollide } from "../../../engine/traits";
import { METRES_PER_UNIT } from "../../../engine/units";
import { type BodyFacts, Slot } from "../../guest/protocol";
import { Refusal } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { PRICE } from "../quota";
import type { Run } from "../run";
import { noSuchBody } from "../values";
import { share, textAt } from "./crossing";

export const REMOVED = "This body has been removed";

/** What it takes to weigh one name against a misspelt one. */
const SUGGESTION_FUEL = 100;

/** Puts a body's state where the script reads it without calling the host. */
export function fillBodyWindow(run: Run, id: number): boolean {
  const { shared } = run.sandbox;
  const untouched = run.changes.untouched(id);
  const body = untouched ? undefined : run.changes.view(id);
  shared[Slot.Window] = shared[Slot.MotionWindow] = (untouched ?? body) ? id : -1;
  untouched?.writeState(shared, Slot.Pos);
  if (!body) return untouched !== undefined;
  const { pos, rot, vel, spin } = body.motion;
  share(shared, Slot.Pos, originOf(body.settings.form, body.motion).pos);
  share(shared, Slot.MassCentre, pos);
  shared[Slot.Quat] = rot.w;
  share(shared, Slot.Quat + 1, rot);
  share(shared, Slot.Vel, vel);
  share(shared, Slot.AngVel, unrotate(rot, spin), DEGREES_PER_RADIAN);
  shared[Slot.Mass] = body.settings.mass;
  share(shared, Slot.Inertia, momentsOf(body.settings), METRES_PER_UNIT * METRES_PER_UNIT);
  share(shared, Slot.Forward, rotate(rot, X));
  share(shared, Slot.Left, rotate(rot, Y));
  share(shared, Slot.Up, rotate(rot, Z));
  return true;
}

export function readBody(run: Run, args: Arguments): void {
  run.sandbox.charge(PRICE.readBody);
  if (!fillBodyWindow(run, args.number(1)) && !args.number(2)) throw new Refusal(REMOVED);
}

export function findBody(run: Run, args: Arguments): number {
  run.require("find");
  const name = textAt(args, 1);
  const id = run.changes.idNamed(name);
  if (id) return id;
  // In a large world, the search for the nearest name could cost more than a run may use.
  if (run.world.bodyCount > 1000) throw new Refusal(`There is no body ${JSON.stringify(name.slice(0, 64))}`);
  run.sandbox.charge(run.world.bodyCount * SUGGESTION_FUEL);
  throw new Refusal(noSuchBody(run.world, name));
}

export function describeBody(run: Run, args: Arguments): string | undefined {
  run.sandbox.charge(PRICE.describeBody);
  const settings = run.changes.settingsOf(args.number(1));
  if (!settings) return undefined;
  const { name, material, owner, frozen } = settings;
  const id = args.number(1);
  const body = run.world.body(id);
  const { health, burnsUntil, wet } = run.changes.conditionOf(id);
  const facts: BodyFacts = {
    name,
    material: material.name,
    owner,
    frozen,
    mine: owner === run.chip.settings.owner,
    collides: settings === body?.settings ? body.collides : mayCollide(settings, frozen),
    asleep: body ? !body.assembly.rigid.awake : frozen,
    burning: burnsUntil !== undefined,
    wet: wet ?? false,
    health,
  };
  return JSON.stringify(facts);
}

/** Refuses unless the body is one that the chip may push or change. */
export function ownBody(run: Run, id: number): void {
  const settings = run.changes.settingsOf(id);
  if (!settings) throw new Refusal(REMOVED);
  if (settings.owner !== run.chip.settings.owner) throw new Refusal(`The body "${settings.name}" has another owner`);
}
