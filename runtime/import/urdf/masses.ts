/**
 * Gives every link mass properties that the engine can simulate. A link that is too light takes its extra mass from a
 * neighbour, at a point that the two share. The robot's total mass and its holding torques then stay as the file has them.
 */
import { ORIGIN, type Pose, poseToWorld, toLocal, toWorld } from "../../../engine/math/pose";
import { rotate } from "../../../engine/math/quat";
import { addTensors, diagonal, scaleTensor, traceOf } from "../../../engine/math/tensor";
import { cubicMetres, MAX_MASS, MIN_MASS } from "../../../engine/math/units";
import { cross, isFiniteVector, length, sub, type Vec3, vec3, X, Y, Z, ZERO } from "../../../engine/math/vec3";
import { centroidOf, inertiaPerKilogram, volume } from "../../scene/geometry";
import type { ImportReport } from "../output/report";
import { combined, isotropic, isPossible, placed, pointMass, principalOf, rotatedTensor } from "./inertia";
import type { Inertial } from "./robot";
import type { Collider } from "./shapes";
import { assemblyFrom, branchesOf, isFree, type TreeLink } from "./tree";

/** The density of a link whose mass is guessed from its shapes, in kg/m³. MuJoCo assumes the same. */
const DENSITY = 1000;

/** The mass of a moving link about which nothing is known, in kg. */
const DEFAULT_MASS = 0.1;

/** An assembly is too light if it has less than this fraction of the mass of the assembly that it carries. */
const TOO_LIGHT = 0.005;

/** Such an assembly gets this fraction of its neighbour's mass, and of its neighbour's mean principal moment. */
const MASS_SHARE = 0.1;
const INERTIA_SHARE = 0.2;

/** A free robot's assembly has too little inertia below this fraction of the largest that it carries. */
const TOO_LITTLE_INERTIA = 0.01;

/** The most light assemblies in series that borrow from one neighbour. */
const MAX_RUN = 5;

const BORROWED =
  "The link moves but has almost no mass, so it takes a tenth of a neighbour's at their joint, and gets some inertia.";

/** The largest ratio of two moving assemblies' masses. The engine warns of a ratio above 5,000. */
const MAX_MASS_RATIO = 4500;

/** The range of a link's radius of gyration in units, and the largest ratio of two moments. The engine allows a little more. */
const MIN_RADIUS = 0.002;
const MAX_RADIUS = 50_000;
const MAX_MOMENT_RATIO = 50_000;

/** The solver's rounding errors grow with the square of a joint's distance from an assembly, in radii of gyration. */
const MAX_LEVER_RATIO = 100;

/** A mass may fall short of a limit by this fraction through rounding. */
const ROUNDING = 1e-6;

type CollidersOf = (link: TreeLink) => readonly Collider[];

/** Links that fixed joints hold together, each with its pose in the first one's frame. */
class Assembly {
  readonly poses = new Map<TreeLink, Pose>();
  /** The first links of the assemblies that hang from this one. */
  readonly branches: TreeLink[];
  readonly children: Assembly[] = [];
  readonly root: TreeLink;

  constructor(
    readonly first: TreeLink,
    readonly parent: Assembly | undefined,
    private readonly inertials: Map<TreeLink, Inertial>,
  ) {
    const members = assemblyFrom(first);
    for (const member of members)
      this.poses.set(member, member === first ? ORIGIN : poseToWorld(this.poseOf(member.parent), member.origin));
    this.branches = branchesOf(members);
    this.root = parent?.root ?? first;
    parent?.children.push(this);
  }

  poseOf(member: TreeLink | undefined): Pose {
    return this.poses.get(member as TreeLink) as Pose;
  }

  /** The place of a branch's joint. */
  anchorOf(branch: TreeLink): Vec3 {
    return toWorld(this.poseOf(branch.parent), branch.origin.pos);
  }

  of(member: TreeLink): Inertial {
    return this.inertials.get(member) as Inertial;
  }

  set(member: TreeLink, inertial: Inertial): void {
    this.inertials.set(member, inertial);
  }

  get mass(): number {
    return [...this.poses.keys()].reduce((sum, member) => sum + this.of(member).mass, 0);
  }

  get heaviest(): TreeLink {
    return [...this.poses.keys()].reduce((best, member) => (this.of(member).mass > this.of(best).mass ? member : best));
  }

  get total(): Inertial {
    return combined(Array.from(this.poses, ([member, pose]) => placed(this.of(member), pose)));
  }

  /** Adds a point mass, which may be negative, to a member. `point` is in the assembly's frame. */
  addMass(member: TreeLink, mass: number, point: Vec3): void {
    const before = this.of(member);
    const after = combined([before, pointMass(mass, toLocal(this.poseOf(member), point))]);
    // No real body may be left when mass is taken from far outside it.
    this.inertials.set(member, mass > 0 || isPossible(after) ? after : { ...after, inertia: before.inertia });
  }

  addInertia(member: TreeLink, moment: number): void {
    const before = this.of(member);
    this.inertials.set(member, { ...before, inertia: addTensors(before.inertia, isotropic(moment)) });
  }
}

const meanMoment = ({ total }: Assembly): number => traceOf(total.inertia) / 3;

function inertialOfShapes(colliders: readonly Collider[]): Inertial {
  return combined(
    colliders.map(({ shape, pose }) => {
      const mass = DENSITY * cubicMetres(volume(shape));
      return placed({ mass, center: centroidOf(shape), inertia: scaleTensor(inertiaPerKilogram(shape), mass) }, pose);
    }),
  );
}

/** The nearest inertia that a real body has and the engine accepts. */
function withValidMoments(inertial: Inertial): Inertial {
  const { mass, inertia } = inertial;
  const { moments, rot } = principalOf(inertia);
  const greatest = Math.min(moments[2], mass * MAX_RADIUS * MAX_RADIUS);
  const floor = Math.max(mass * MIN_RADIUS * MIN_RADIUS, greatest / MAX_MOMENT_RATIO);
  if (isPossible(inertial) && moments[0] >= floor && greatest === moments[2]) return inertial;
  const middle = Math.max(Math.min(moments[1], greatest), greatest / 2, floor);
  const least = Math.max(Math.min(moments[0], greatest), greatest - middle, floor);
  return { ...inertial, inertia: rotatedTensor(diagonal(vec3(least, middle, Math.max(greatest, floor))), rot) };
}

/** A link's own mass properties, with any impossible value replaced. The mass may be 0. */
function statedInertial({ link }: TreeLink, colliders: readonly Collider[], report: ImportReport): Inertial {
  const { inertial, place } = link;
  if (!inertial) return pointMass(0, ZERO);
  if (!(inertial.mass >= 0)) report.guess(place, "The mass is negative or not a number, so it is taken as 0.");
  if (!(inertial.mass > 1e-12)) return pointMass(0, inertial.center);
  if (inertial.mass > MAX_MASS) report.guess(place, `The mass is reduced to the limit of ${MAX_MASS} kg.`);
  const { center, inertia } = inertial;
  const mass = Math.min(inertial.mass, MAX_MASS);
  const isBounded = inertia.every((row) => isFiniteVector(row) && length(row) < 1e30);
  if (isBounded && principalOf(inertia).moments[1] > mass * MIN_RADIUS * MIN_RADIUS) {
    const stated = { mass, center, inertia };
    const valid = withValidMoments(stated);
    if (valid !== stated)
      report.guess(place, "The inertia is impossible or too extreme to simulate, so the nearest valid one is used.");
    return valid;
  }
  if (colliders.length === 0) {
    report.guess(place, "The inertia is zero or impossible, and the link has no shape, so it is a small ball's.");
    return { mass, center, inertia: isotropic(0.1 * mass) };
  }
  report.guess(place, "The inertia is zero or impossible, so it is computed from the link's shapes.");
  const ofShapes = inertialOfShapes(colliders);
  return { mass, center, inertia: scaleTensor(ofShapes.inertia, mass / ofShapes.mass) };
}

/** Moves mass from the heaviest link of `donor` to that of `light`. Each point is the shared one, in its assembly's frame. */
function transfer(donor: Assembly, donorPoint: Vec3, light: Assembly, lightPoint: Vec3): void {
  const [from, to] = [donor.heaviest, light.heaviest];
  const moment = INERTIA_SHARE * meanMoment(donor);
  const mass = MASS_SHARE * donor.of(from).mass;
  donor.addMass(from, -mass, donorPoint);
  light.addMass(to, mass, lightPoint);
  light.addInertia(to, moment);
}

/** Brings each member up to the engine's least mass, with mass from the heaviest member's centre. */
function raiseToLeastMass(assembly: Assembly, report: ImportReport): void {
  const donor = assembly.heaviest;
  for (const member of assembly.poses.keys()) {
    const { mass, center } = assembly.of(member);
    const lack = MIN_MASS - mass;
    if (lack < ROUNDING * MIN_MASS) continue;
    const canLend = assembly.of(donor).mass - lack >= (1 - ROUNDING) * MIN_MASS;
    const point = canLend
      ? toWorld(assembly.poseOf(donor), assembly.of(donor).center)
      : toWorld(assembly.poseOf(member), center);
    if (canLend) assembly.addMass(donor, -lack, point);
    assembly.addMass(member, lack, point);
    const source = canLend ? ", taken from a link that it is fixed to" : "";
    report.guess(
      member.link.place,
      `The link is massless or nearly so, and gets the least mass of a body, 1 g${source}.`,
    );
  }
}

function limitLevers(assembly: Assembly, report: ImportReport): void {
  const { mass, center, inertia } = assembly.total;
  const anchors = [
    ...(assembly.first.joint ? [ZERO] : []),
    ...assembly.branches.map((branch) => assembly.anchorOf(branch)),
  ];
  const { moments, rot } = principalOf(inertia);
  const lacks = [X, Y, Z].flatMap((axis, i) =>
    anchors.map((anchor) => {
      const radius = length(cross(sub(anchor, center), rotate(rot, axis))) / MAX_LEVER_RATIO;
      return mass * radius * radius - moments[i];
    }),
  );
  const lack = Math.max(0, ...lacks);
  if (lack <= 0) return;
  assembly.addInertia(assembly.heaviest, lack);
  report.guess(
    assembly.heaviest.link.place,
    "The inertia is too small for the solver at this distance from a joint, so it is raised.",
  );
}

/** Gives a massless assembly the mass of its shapes. */
function weighShapes(assembly: Assembly, collidersOf: CollidersOf, report: ImportReport): void {
  for (const member of assembly.poses.keys()) {
    // A stated mass of 0 between two joints is meant, and the shapes there are not weighed.
    if (collidersOf(member).length === 0 || (member.link.inertial && assembly.branches.length > 0)) continue;
    const ofShapes = inertialOfShapes(collidersOf(member));
    const mass = Math.min(ofShapes.mass, MAX_MASS);
    assembly.set(member, { ...ofShapes, mass, inertia: scaleTensor(ofShapes.inertia, mass / ofShapes.mass) });
    report.guess(member.link.place, `The link moves but has no mass, so its shapes give it one, at ${DENSITY} kg/m³.`);
  }
}

/**
 * If an assembly is too light for what it carries, it and the light ones above it borrow from the carried one. That one's
 * joint is the shared point for them all, which is exact if their joints meet, as in a ball joint.
 */
function supportLoad(assembly: Assembly, report: ImportReport): void {
  const { children } = assembly;
  const donor = children.reduce((best, each) => (each.mass > best.mass ? each : best), children[0]);
  if (!donor) return;
  const threshold = TOO_LIGHT * donor.mass;
  let [point, below] = [ZERO, donor];
  for (let count = 0; count < MAX_RUN; count++) {
    const light = below.parent;
    if (!light || light.first.isFrozen || light.mass >= threshold) return;
    point = toWorld(poseToWorld(light.poseOf(below.first.parent), below.first.origin), point);
    transfer(donor, ZERO, light, point);
    report.guess(light.heaviest.link.place, BORROWED);
    below = light;
  }
}

/** Gives a mass to an assembly that has neither mass nor shape, and carries nothing. */
function fillEmpty(assembly: Assembly, report: ImportReport): void {
  const { first, parent } = assembly;
  if (parent && !parent.first.isFrozen) {
    transfer(parent, parent.anchorOf(first), assembly, ZERO);
    report.guess(first.link.place, BORROWED);
  } else {
    assembly.set(first, { mass: DEFAULT_MASS, center: ZERO, inertia: isotropic(DEFAULT_MASS) });
    report.guess(first.link.place, `The link moves but has neither mass nor shape, so it gets ${DEFAULT_MASS} kg.`);
  }
}

/** Brings each moving assembly up to the least mass that the engine allows, with mass from its parent at their joint. */
function raiseLightAssemblies(moving: readonly Assembly[], report: ImportReport): void {
  const heaviest = new Map<TreeLink, number>();
  for (const { root, mass } of moving) heaviest.set(root, Math.max(mass, heaviest.get(root) ?? 0));
  const loans = new Map<Assembly, number>();
  for (const assembly of moving.toReversed()) {
    const least = Math.max(assembly.poses.size * MIN_MASS, (heaviest.get(assembly.root) as number) / MAX_MASS_RATIO);
    const lent = assembly.children.reduce((sum, child) => sum + (loans.get(child) as number), 0);
    loans.set(assembly, Math.max(0, least + lent - assembly.mass));
  }
  for (const assembly of moving) {
    const { parent, first, heaviest: member } = assembly;
    const loan = loans.get(assembly) as number;
    if (loan < ROUNDING * MIN_MASS) continue;
    const canLend = parent && parent.of(parent.heaviest).mass - loan >= (1 - ROUNDING) * MIN_MASS;
    if (canLend) parent.addMass(parent.heaviest, -loan, parent.anchorOf(first));
    assembly.addMass(member, loan, canLend ? ZERO : assembly.total.center);
    const source = canLend ? ", with mass from its parent at their joint" : "";
    report.guess(member.link.place, `The link is too light for the solver, so it is made heavier${source}.`);
  }
}

/**
 * On the ground, the solver passes a torque across a link iteratively, and barely converges if the link has far less inertia
 * than what it carries. A fixed robot touches nothing, and is solved exactly.
 */
function raiseSmallInertias(moving: readonly Assembly[], report: ImportReport): void {
  const largestBelow = new Map<Assembly | undefined, number>();
  for (const assembly of moving.filter(({ root }) => isFree(root)).toReversed()) {
    const [own, carried] = [meanMoment(assembly), largestBelow.get(assembly) ?? 0];
    largestBelow.set(assembly.parent, Math.max(own, carried, largestBelow.get(assembly.parent) ?? 0));
    if (own >= TOO_LITTLE_INERTIA * carried) continue;
    assembly.addInertia(assembly.heaviest, INERTIA_SHARE * carried);
    report.guess(assembly.heaviest.link.place, "The inertia is too small for the solver to stand on, so it is raised.");
  }
}

/** `links` must have every link after its parent. */
export function chooseMasses(
  links: readonly TreeLink[],
  collidersOf: CollidersOf,
  report: ImportReport,
): Map<TreeLink, Inertial> {
  const inertials = new Map(links.map((link) => [link, statedInertial(link, collidersOf(link), report)]));
  const assemblies = links.filter(({ parent }) => !parent).map((root) => new Assembly(root, undefined, inertials));
  for (const assembly of assemblies)
    for (const branch of assembly.branches) assemblies.push(new Assembly(branch, assembly, inertials));
  const moving = assemblies.filter(({ first }) => !first.isFrozen);
  for (const assembly of moving) if (assembly.mass === 0) weighShapes(assembly, collidersOf, report);
  for (const assembly of moving.toReversed()) supportLoad(assembly, report);
  for (const assembly of moving) if (assembly.mass === 0) fillEmpty(assembly, report);
  raiseLightAssemblies(moving, report);
  for (const assembly of assemblies) raiseToLeastMass(assembly, report);
  raiseSmallInertias(moving, report);
  for (const assembly of moving) limitLevers(assembly, report);
  return new Map(Array.from(inertials, ([link, inertial]) => [link, withValidMoments(inertial)]));
}
