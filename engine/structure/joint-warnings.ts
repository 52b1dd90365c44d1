/** Warnings about joints that the solver cannot hold. */

import { type Assembly, MAX_SOLVABLE_LEVER } from "../body/assembly";
import type { Body } from "../body/body";
import type { Device } from "../device/device";
import { devicesOn, groupByAssemblies } from "../device/graph";
import type { ConstraintSettings } from "../jolt/constraint";
import { toWorld } from "../math/pose";
import { cross, length, sub } from "../math/vec3";

/** The largest mass ratio across joints that the solver can hold. docs/contraptions.md has the measurements. */
const MAX_MASS_RATIO = 5000;

/** A joint is reported if its constraint error stays above this many units for this many seconds. */
const MAX_CONSTRAINT_ERROR = 2;
const MAX_ERROR_SECONDS = 0.5;

/** The degrees of freedom that each kind of constraint removes. */
const CONSTRAINED_DOF: Record<ConstraintSettings["kind"], number> = {
  fixed: 6,
  hinge: 5,
  slider: 5,
  point: 3,
  cone: 3,
  // Builders stack these on purpose, most often to limit the rotation of a wheel that other joints hold.
  swingTwist: 0,
  distance: 0,
  brake: 0,
  angularMotor: 0,
  linearMotor: 0,
};

function namesOf(devices: readonly Device[]): string {
  const names = devices.map((device) => `"${device.setup.creator ?? device.name}"`);
  return names.length > 12 ? `${names.slice(0, 12).join(", ")} and ${names.length - 12} more` : names.join(", ");
}

/**
 * Whether two constraints of one kind are compatible: collinear hinges (as on a door), parallel sliders, or any two
 * welds.
 */
function areCompatible(p: Device, q: Device, kind: string): boolean {
  if (kind === "fixed") return true;
  const parallel = length(cross(p.axis, q.axis)) < 0.001;
  return (
    parallel && (kind === "slider" || (kind === "hinge" && length(cross(p.axis, sub(q.endA.pos, p.endA.pos))) < 0.01))
  );
}

function overConstrained(constrained: readonly Device[]): Device[] {
  const kindOf = (device: Device): ConstraintSettings["kind"] => device.constraints[0].settings.kind;
  const holding = constrained.filter((device) => CONSTRAINED_DOF[kindOf(device)] > 0);
  const redundant = new Set<Device>();
  for (const group of groupByAssemblies(holding)) {
    // Compatibility is transitive, so it is enough to compare each joint with the first.
    const compatible = (p: Device, q: Device): boolean =>
      p === q || (kindOf(p) === kindOf(q) && areCompatible(p, q, kindOf(p)));
    if (group.every((device) => compatible(group[0], device))) continue;
    for (const device of group) {
      let dof = CONSTRAINED_DOF[kindOf(device)];
      for (let i = 0; i < group.length && dof <= 6; i++)
        if (!compatible(device, group[i])) dof += CONSTRAINED_DOF[kindOf(group[i])];
      if (dof > 6) redundant.add(device);
    }
  }
  return holding.filter((device) => redundant.has(device));
}

/** `ratio` is the mass of the heaviest assembly that `joints` connect, divided by the mass of `lightest`. */
export function checkMassRatio(joints: readonly Device[], ratio: number, lightest: Assembly): string[] {
  if (ratio <= MAX_MASS_RATIO) return [];
  const attached = joints.filter(({ bodies }) => bodies.some((body) => body.assembly === lightest));
  return [
    `The joints ${namesOf(attached)} may stretch: the heaviest mass in their contraption is ${Math.round(ratio)} times the lightest, and the solver's limit is ${MAX_MASS_RATIO}. Make "${lightest.members[0].name}" heavier.`,
  ];
}

/** The largest distance from an assembly's centre of mass to a script's joint, in radii of gyration. */
const MAX_LEVER_RATIO = 500;

/** Such a joint gets no constraint, so that a script cannot raise a body's inertia or bring the solver near a NaN. */
export function hasExcessiveLever({ setup, type, a, b, frameA, frameB }: Device): boolean {
  if (!setup.spawned || type.twoEnded) return false;
  return [a, b].some((body, end) => {
    if (!body || body.assembly.hasInfiniteMass) return false;
    const lever = toWorld(body.offset, (end ? frameB : frameA).pos);
    return body.assembly.leverRatioSquared(lever) > MAX_LEVER_RATIO * MAX_LEVER_RATIO;
  });
}

export function checkLevers(devices: readonly Device[], bodies: Iterable<Body>): string[] {
  const ignored = devices.filter(hasExcessiveLever);
  const weighted = [...bodies].find(({ assembly }) => assembly.addedInertia > 0);
  const warnings: string[] = [];
  if (ignored.length)
    warnings.push(
      `The joints ${namesOf(ignored)} hold nothing: each is more than ${MAX_LEVER_RATIO} radii of gyration from one of its bodies. Move the anchor, or use a larger body.`,
    );
  if (weighted)
    warnings.push(
      `The inertia of "${weighted.name}" has been raised, because one of its joints is more than ${MAX_SOLVABLE_LEVER} radii of gyration away. Move the anchor, or use a larger body.`,
    );
  return warnings;
}

/** Finds the joints within one assembly, and the joints that together remove more than six degrees of freedom. */
export function checkRedundancy(devices: readonly Device[]): string[] {
  const locked = devices.filter(
    (device) =>
      device.a &&
      device.a.assembly === device.b?.assembly &&
      device.type.constraints?.(device).some(({ kind }) => kind !== "fixed"),
  );
  const redundant = [...locked, ...overConstrained(devices.filter(({ constraints }) => constraints.length > 0))];
  if (redundant.length === 0) return [];
  return [
    `A contraption is over-constrained: the joints ${namesOf(redundant)} restrict motion that is already restricted.`,
  ];
}

/**
 * Detects conflicting or overloaded joints by a constraint error that persists. Returns a warning the first time that
 * one does.
 */
export function checkConstraintErrors(devices: Iterable<Device>, tickRate: number): string | undefined {
  const maxTicks = Math.ceil(MAX_ERROR_SECONDS * tickRate);
  let failing: Device | undefined;
  for (const device of devices) {
    if (device.constraints.length === 0 || device.errorTicks >= maxTicks) continue;
    device.errorTicks = (device.type.constraintError?.(device) ?? 0) > MAX_CONSTRAINT_ERROR ? device.errorTicks + 1 : 0;
    if (device.errorTicks === maxTicks) failing ??= device;
  }
  if (!failing) return undefined;
  const bodies = failing.world.contraptionOf(failing.bodies[0]);
  const joints = [...new Set([failing, ...devicesOn(bodies)])].filter((device) => device.constraints.length);
  for (const joint of joints) joint.errorTicks = maxTicks;
  return `A contraption is over-constrained or overloaded: the solver cannot satisfy all of the joints ${namesOf(joints)}.`;
}
