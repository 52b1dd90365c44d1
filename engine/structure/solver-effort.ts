/** How hard the solver works on a contraption, and what to tell the user when that is not enough. */
import type { Assembly } from "../body/assembly";
import { type Body, devicesOn } from "../body/body";
import type { Device } from "../device/device";
import type { ConstraintSettings } from "../jolt/constraint";
import { clamp } from "../math/units";
import { cross, length, sub } from "../math/vec3";

/** The largest ratio of masses across joints that holds; docs/contraptions.md has the measurements. */
const MAX_MASS_RATIO = 5000;

const MAX_ITERATIONS = 255;
const MAX_SUBSTEPS = 8;
/** The difficulty that one substep can meet. */
const ONE_SUBSTEP = 80;
/** The difficulty that any contraption is solved for, whoever has built it. */
const FREE_DIFFICULTY = 32;

/** A joint that stays this many units from where it should be, for this many seconds, is being forced. */
const STRAIN_GAP = 2;
const STRAIN_SECONDS = 0.5;

const FREEDOMS_TAKEN: Record<ConstraintSettings["kind"], number> = {
  fixed: 6,
  hinge: 5,
  slider: 5,
  point: 3,
  cone: 3,
  distance: 0,
  brake: 0,
};

function namesOf(devices: readonly Device[]): string {
  const names = devices.map((device) => `"${device.setup.maker ?? device.name}"`);
  return names.length > 12 ? `${names.slice(0, 12).join(", ")} and ${names.length - 12} more` : names.join(", ");
}

/** Undefined stands for all that cannot move. */
export const movingPartOf = (body: Body | undefined): Assembly | undefined =>
  body?.assembly.hasInfiniteMass ? undefined : body?.assembly;

/** Groups joints by the two pieces that they join. */
export function groupByPieces(joints: Iterable<Device>): Device[][] {
  const idOf = (body: Body | undefined): number => movingPartOf(body)?.members[0].id ?? -1;
  const groups = new Map<string, Device[]>();
  for (const joint of joints) {
    const key = String([idOf(joint.a), idOf(joint.b)].sort());
    if (!groups.get(key)?.push(joint)) groups.set(key, [joint]);
  }
  return [...groups.values()];
}

/** Hinges on one line, as on a door, agree with each other; so do welds, and sliders that run the same way. */
function agree(p: Device, q: Device, kind: string): boolean {
  if (kind === "fixed") return true;
  const parallel = length(cross(p.axis, q.axis)) < 0.001;
  return (
    parallel && (kind === "slider" || (kind === "hinge" && length(cross(p.axis, sub(q.endA.pos, p.endA.pos))) < 0.01))
  );
}

function overConstrained(linked: readonly Device[]): Device[] {
  const kindOf = (device: Device): ConstraintSettings["kind"] => device.constraints[0].settings.kind;
  const holding = linked.filter((device) => FREEDOMS_TAKEN[kindOf(device)] > 0);
  const surplus = new Set<Device>();
  for (const group of groupByPieces(holding)) {
    // Joints that all agree with the first agree with each other.
    const agrees = (p: Device, q: Device): boolean => p === q || (kindOf(p) === kindOf(q) && agree(p, q, kindOf(p)));
    if (group.every((device) => agrees(group[0], device))) continue;
    for (const device of group) {
      let taken = FREEDOMS_TAKEN[kindOf(device)];
      for (let i = 0; i < group.length && taken <= 6; i++)
        if (!agrees(device, group[i])) taken += FREEDOMS_TAKEN[kindOf(group[i])];
      if (taken > 6) surplus.add(device);
    }
  }
  return holding.filter((device) => surplus.has(device));
}

/** Groups linked devices that pull on each other. What cannot move passes nothing on, so it parts them. */
function islandsOf(linked: readonly Device[]): { joints: Device[]; pieces: Assembly[] }[] {
  const left = new Set(linked);
  const islands = [];
  for (const first of left) {
    const joints = new Set([first]);
    const pieces = new Set<Assembly>();
    for (const joint of joints) {
      left.delete(joint);
      for (const piece of joint.bodies.map(movingPartOf)) {
        if (!piece || pieces.has(piece)) continue;
        pieces.add(piece);
        for (const next of devicesOn(piece.members)) if (next.constraints.length) joints.add(next);
      }
    }
    islands.push({ joints: [...joints], pieces: [...pieces].sort((p, q) => p.mass - q.mass) });
  }
  return islands;
}

/**
 * An iterative solver passes a load across a light body at about one part in the mass ratio for
 * each iteration, and along a chain one link at a time. So iterations grow with both; beyond what
 * iterations can do, the contraption takes substeps. Only the host's own edits raise the effort, or
 * a script could slow the whole world by welding a feather to an anvil.
 */
function setEffort(joints: readonly Device[], ratio: number, pieces: readonly Assembly[], byHost: boolean): void {
  const needed = ratio * Math.max(1, pieces.length / 5) + 4 * pieces.length;
  if (byHost) for (const joint of joints) joint.allowedDifficulty = needed;
  const allowed = joints.reduce((most, joint) => Math.max(most, joint.allowedDifficulty), FREE_DIFFICULTY);
  const difficulty = Math.min(needed, allowed);
  const iterations = Math.ceil(clamp(2 * difficulty, 16, MAX_ITERATIONS));
  const substeps = Math.ceil(clamp(Math.sqrt(difficulty / ONE_SUBSTEP), 1, MAX_SUBSTEPS));
  for (const piece of pieces) piece.substeps = Math.max(piece.substeps, substeps);
  for (const joint of joints)
    for (const link of joint.constraints) link.setIterations(iterations, Math.ceil(iterations / 4));
}

/** Sets the solver's effort for a contraption that has changed, and returns warnings about it. */
export function tuneSolver(contraption: ReadonlySet<Body>, byHost: boolean): string[] {
  const devices = devicesOn(contraption).filter((device) => !device.broken);
  const linked = devices.filter((device) => device.constraints.length > 0);
  const warnings: string[] = [];
  for (const { assembly } of contraption) Object.assign(assembly, { isLinked: false, linkage: undefined, substeps: 1 });
  for (const device of devices) {
    const substeps = device.type.substeps?.(device) ?? 1;
    device.takesSubsteps = substeps > 1;
    for (const piece of device.couplesBodies ? device.bodies.map(movingPartOf) : []) {
      if (!piece) continue;
      piece.isConstrained = true;
      piece.substeps = Math.max(piece.substeps, substeps);
    }
  }
  for (const { joints, pieces } of islandsOf(linked)) {
    const [lightest] = pieces;
    const ratio = pieces[pieces.length - 1].mass / lightest.mass;
    setEffort(joints, ratio, pieces, byHost);
    if (ratio <= MAX_MASS_RATIO) continue;
    const its = joints.filter(({ bodies }) => bodies.some((body) => body.assembly === lightest));
    warnings.push(
      `The joints ${namesOf(its)} may stretch: masses in their contraption differ ${Math.round(ratio)} times, and the solver holds ${MAX_MASS_RATIO}. Make "${lightest.members[0].name}" heavier.`,
    );
  }
  const locked = devices.filter(
    (device) =>
      device.a &&
      device.a.assembly === device.b?.assembly &&
      device.type.links?.(device).some(({ kind }) => kind !== "fixed"),
  );
  const surplus = [...locked, ...overConstrained(linked)];
  if (surplus.length)
    warnings.push(`A contraption is over-constrained: the joints ${namesOf(surplus)} hold what is already held.`);
  return warnings;
}

/** Joints that fight each other show as gaps that the solver cannot close. It returns a warning when one has lasted. */
export function watchStrain(devices: Iterable<Device>, tickRate: number): string | undefined {
  const lasting = Math.ceil(STRAIN_SECONDS * tickRate);
  let forced: Device | undefined;
  for (const device of devices) {
    if (device.constraints.length === 0 || device.strain >= lasting) continue;
    device.strain = (device.type.gap?.(device) ?? 0) > STRAIN_GAP ? device.strain + 1 : 0;
    if (device.strain === lasting) forced ??= device;
  }
  if (!forced) return undefined;
  const bodies = forced.world.contraptionOf(forced.bodies[0]);
  const joints = [...new Set([forced, ...devicesOn(bodies)])].filter((device) => device.constraints.length);
  for (const joint of joints) joint.strain = lasting;
  return `A contraption is over-constrained or overloaded: the joints ${namesOf(joints)} cannot all be held.`;
}
