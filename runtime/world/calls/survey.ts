/** Calls that look at many bodies. Which bodies and joints there are is as of the start of the run. */

import type { BodyState } from "../../../engine/body/body";
import type { SettingsOf } from "../../../engine/device/definition";
import { devicesOn } from "../../../engine/device/graph";
import { poseToLocal } from "../../../engine/math/pose";
import { addTensors, inertiaAboutOrigin } from "../../../engine/math/tensor";
import { METRES_PER_UNIT } from "../../../engine/math/units";
import { addScaled, isFiniteVector, length, scale, sub, toTriple, ZERO } from "../../../engine/math/vec3";
import type { THRUST_SETTINGS } from "../../../engine/parts/throttle";
import { matchesPattern } from "../../../engine/queries/name-pattern";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import { type JointInfo, Slot, Survey, type ThrusterInfo } from "../../protocol/index";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { quote } from "../../text/suggestions";
import { share, textAt, vectorAt } from "./crossing";
import { MAX_PATTERN, searchBodies } from "./search";

/** Puts the mass, the mass centre, and the inertia about it in the axes of `frame`, into the result. */
function weigh(run: Run, frame: BodyState, parts: BodyState[]): void {
  const mass = parts.reduce((sum, { settings }) => sum + settings.mass, 0);
  const pos = parts.reduce((sum, { settings, motion }) => addScaled(sum, motion.pos, settings.mass / mass), ZERO);
  const tensor = parts
    .map(({ settings, motion }) => {
      const local = poseToLocal({ pos, rot: frame.motion.rot }, motion);
      return inertiaAboutOrigin(settings.mass, settings.shape.inertia, local.pos, local.rot);
    })
    .reduce(addTensors);
  const { shared } = run.sandbox;
  shared[Slot.TotalMass] = mass;
  for (const [i, row] of [pos, ...tensor.map((each) => scale(each, METRES_PER_UNIT * METRES_PER_UNIT))].entries()) {
    share(shared, Slot.Result + 3 * i, row);
  }
}

export function surveyContraption(run: Run, args: Arguments): string | undefined {
  const { world, changes } = run;
  const id = args.number(1);
  const frame = run.body(id);
  const body = world.body(id);
  const members = body ? [...world.contraptionOf(body)].filter((member) => changes.settingsOf(member.id)) : [];
  run.sandbox.charge(PRICE.survey + members.length * PRICE.surveyPerBody);
  if (args.number(2) === Survey.Bodies) return JSON.stringify(body ? members.map((member) => member.id) : [id]);
  if (args.number(2) === Survey.Joints) {
    const devices = devicesOn(members);
    run.sandbox.charge(devices.length * PRICE.surveyPerBody);
    const joints = devices.filter(({ setup, broken }) => setup.kind === "joint" && !broken);
    return JSON.stringify(
      joints.map(({ name, setup, a, b }): JointInfo => [setup.creator ?? name, setup.typeName, a?.id ?? 0, b?.id ?? 0]),
    );
  }
  const parts = members
    .filter((member) => member.contributesMass)
    .map((member) => changes.view(member.id) as BodyState);
  weigh(run, frame, parts.length ? parts : [frame]);
  return undefined;
}

export function findBodies(run: Run, args: Arguments): string {
  run.require("find");
  const { world, changes } = run;
  const pattern = textAt(args, 1);
  const centre = vectorAt(args, 2);
  const radius = args.number(5);
  if (pattern.length > MAX_PATTERN) throw new HostCallError(`A pattern has at most ${MAX_PATTERN} characters`);
  if (!isFiniteVector(centre) || !(radius >= 0))
    throw new HostCallError("Expected a finite point, and a radius of 0 or more");
  run.sandbox.charge(PRICE.survey + world.bodyCount * (PRICE.findPerBody + 5 * pattern.length));
  const ids = [...Array.from(world.bodies(), (body) => body.id), ...changes.spawned];
  if (args.count > 6) return JSON.stringify(searchBodies(run, ids, { pattern, centre, radius }, args));
  const found: [id: number, distance: number][] = [];
  for (const id of ids) {
    const settings = changes.settingsOf(id);
    if (!settings || !matchesPattern(settings.name, pattern)) continue;
    const distance = length(sub((changes.view(id) as BodyState).motion.pos, centre));
    if (distance <= radius) found.push([id, distance]);
  }
  if (Number.isFinite(radius)) found.sort((p, q) => p[1] - q[1]);
  return JSON.stringify(found.map(([id]) => id));
}

export function describeThruster(run: Run, args: Arguments): string {
  run.require("find");
  run.sandbox.charge(PRICE.survey);
  const name = textAt(args, 1);
  const device = run.world.devices.named(name);
  if (device?.setup.typeName !== "thruster") throw new HostCallError(`There is no thruster ${quote(name)}`);
  const { force, gain, max, reversible } = device.settings as SettingsOf<typeof THRUST_SETTINGS>;
  const facts: ThrusterInfo = [
    toTriple(device.endA.pos),
    toTriple(scale(device.axis, force * gain)),
    reversible ? -max : 0,
    max,
  ];
  return JSON.stringify(facts);
}
