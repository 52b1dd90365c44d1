import { writeStateOf } from "../../../engine/body/body";
import { mayCollide } from "../../../engine/body/traits";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { noSuchBody } from "../../chip/values";
import { type BodyInfo, Slot } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { textAt } from "./crossing";

export const REMOVED = "This body has been removed";

/** What it takes to weigh one name against a misspelt one. */
const SUGGESTION_FUEL = 100;

/** Puts a body's state where the script reads it without calling the host. */
export function fillBodyWindow(run: Run, id: number): boolean {
  const { shared } = run.sandbox;
  const untouched = run.changes.untouched(id);
  const changed = untouched ? undefined : run.changes.view(id);
  if (untouched) untouched.writeState(shared, Slot.Pos);
  else if (changed) writeStateOf(changed, shared, Slot.Pos);
  const isThere = (untouched ?? changed) !== undefined;
  shared[Slot.Window] = shared[Slot.MotionWindow] = isThere ? id : -1;
  return isThere;
}

export function readBody(run: Run, args: Arguments): void {
  run.sandbox.charge(PRICE.readBody);
  if (!fillBodyWindow(run, args.number(1)) && !args.number(2)) throw new HostCallError(REMOVED);
}

export function findBody(run: Run, args: Arguments): number {
  run.require("find");
  const name = textAt(args, 1);
  const id = run.changes.idNamed(name);
  if (id) return id;
  // In a large world, the search for the nearest name could cost more than a run may use.
  if (run.world.bodyCount > 1000) throw new HostCallError(`There is no body ${JSON.stringify(name.slice(0, 64))}`);
  run.sandbox.charge(run.world.bodyCount * SUGGESTION_FUEL);
  throw new HostCallError(noSuchBody(run.world, name));
}

export function describeBody(run: Run, args: Arguments): string | undefined {
  run.sandbox.charge(PRICE.describeBody);
  const settings = run.changes.settingsOf(args.number(1));
  if (!settings) return undefined;
  const { name, material, owner, frozen } = settings;
  const id = args.number(1);
  const body = run.world.body(id);
  const { health, burnsUntil, wet } = run.changes.conditionOf(id);
  const facts: BodyInfo = {
    name,
    material: material.name,
    owner,
    frozen,
    mine: owner === run.chip.settings.owner,
    collides: settings === body?.settings ? body.collides : mayCollide(settings, frozen),
    asleep: body ? !body.awake : frozen,
    burning: burnsUntil !== undefined,
    wet: wet ?? false,
    health,
  };
  return JSON.stringify(facts);
}

/** Refuses unless the body is one that the chip may push or change. */
export function ownBody(run: Run, id: number): void {
  const settings = run.changes.settingsOf(id);
  if (!settings) throw new HostCallError(REMOVED);
  if (settings.owner !== run.chip.settings.owner)
    throw new HostCallError(`The body "${settings.name}" has another owner`);
}
