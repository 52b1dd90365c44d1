/**
 * Finds independent ways in which bodies can move without pulling their joints apart.
 *
 * A spanning tree of the rigid joints gives each joint's own motions, and six for each free root. The joints that close
 * loops, the taut ropes and the gears then each remove some of those.
 */
import type { Assembly } from "../body/assembly";
import type { Body } from "../body/body";
import type { Device } from "../device/device";
import { devicesOn, dynamicAssemblyOf, gearsOn } from "../device/graph";
import { coordinateOf } from "../joints/coordinate";
import { anchorDistance } from "../joints/measurements";
import { fromAngVelInto, IDENTITY, rotate, scratchQuat } from "../math/quat";
import { addScaled, cross, dot, normalize, scale, sub, type Vec3, X, Y, Z, ZERO } from "../math/vec3";
import { addRigidVelocity, moveRigidly } from "./posing";
import type { World } from "./world";

/** A rotation about, or a translation along, a line that is fixed in the world. Bodies are given by id. */
interface Screw {
  readonly bodies: ReadonlySet<number>;
  /** The body that carries the line, if it is not the world. */
  readonly base: number | undefined;
  readonly axis: Vec3;
  readonly point: Vec3;
  readonly isAngular: boolean;
}

/** A sum of screws. The first has the weight 1, and the others keep the loops closed. Amounts are radians or units. */
export type DegreeOfFreedom = readonly { readonly screw: Screw; readonly weight: number }[];

export interface Mobility {
  readonly degreesOfFreedom: readonly DegreeOfFreedom[];
  /** The hinges and sliders, each after those that carry it. */
  readonly joints: readonly Device[];
  /** The bodies whose own pose may be needed to describe the motion: free roots, and bodies on ball sockets. */
  readonly freeBodies: readonly Body[];
}

/** Converts angles to lengths, so that both kinds of motion can be compared. */
const UNITS_PER_RADIAN = 25;
/** A constraint that the others leave less than this fraction of is redundant. */
const REDUNDANT = 1e-4;
/** A rope within this many units of its length is taut. */
const TAUT = 0.05;

const AXES = [X, Y, Z];

const isRigid = ({ holds, constraints }: Device): boolean => holds !== undefined && constraints.length > 0;

function screwsOfJoint(joint: Device, bodies: ReadonlySet<number>, base: Body | undefined): Screw[] {
  const line = { bodies, base: base?.id, point: joint.endA.pos };
  if (joint.type.coordinate) return [{ ...line, axis: joint.axis, isAngular: coordinateOf(joint).name === "angle" }];
  return joint.holds === "points" ? AXES.map((axis) => ({ ...line, axis, isAngular: true })) : [];
}

function screwsOfRoot({ members: [body], canRotate }: Assembly, bodies: ReadonlySet<number>): Screw[] {
  const line = { bodies, base: undefined, point: body.origin.pos };
  return [
    ...AXES.map((axis) => ({ ...line, axis, isAngular: false })),
    ...(canRotate ? AXES : []).map((axis) => ({ ...line, axis: rotate(body.rot, axis), isAngular: true })),
  ];
}

/** One assembly of the spanning tree. */
interface Node {
  readonly joint?: Device;
  readonly parent?: Node;
  /** The bodies of the assembly and of its descendants. */
  readonly bodies: Set<number>;
}

/** A breadth-first search, from the joints to the world, and then from the heaviest assembly that is left. */
function spanningTree(assemblies: readonly Assembly[], joints: readonly Device[]): Map<Assembly, Node> {
  const nodes = new Map<Assembly, Node>();
  const queue: Assembly[] = [];
  const add = (assembly: Assembly, joint?: Device, parent?: Node): void => {
    const node = { joint, parent, bodies: new Set<number>() };
    for (let each: Node | undefined = node; each; each = each.parent)
      for (const { id } of assembly.members) each.bodies.add(id);
    nodes.set(assembly, node);
    queue.push(assembly);
  };
  const unvisitedEnd = ({ bodies }: Device): Assembly | undefined =>
    bodies.map(dynamicAssemblyOf).find((assembly) => assembly && !nodes.has(assembly));
  const grow = (): void => {
    for (let assembly = queue.shift(); assembly; assembly = queue.shift()) {
      for (const joint of devicesOn(assembly.members).filter(isRigid)) {
        const next = unvisitedEnd(joint);
        if (next) add(next, joint, nodes.get(assembly));
      }
    }
  };
  for (const joint of joints) {
    const isAnchor = !dynamicAssemblyOf(joint.a) || !dynamicAssemblyOf(joint.b);
    const next = isAnchor && unvisitedEnd(joint);
    if (!next) continue;
    add(next, joint);
    grow();
  }
  for (const root of assemblies.toSorted((p, q) => q.mass - p.mass)) {
    if (!nodes.has(root)) add(root);
    grow();
  }
  return nodes;
}

/** One scalar constraint, as the rate at which each screw violates it. */
type Row = number[];

/** The rate of `a` relative to `b` under each screw: about `direction`, or along it at the two given points. */
function relativeRates(screws: readonly Screw[], { a, b }: Device, direction: Vec3, points?: readonly Vec3[]): Row {
  return screws.map(({ bodies, axis, point, isAngular }) => {
    const rateAt = (body: Body | undefined, at: Vec3 | undefined): number => {
      if (!body || !bodies.has(body.id)) return 0;
      if (!at) return isAngular ? dot(axis, direction) : 0;
      return dot(isAngular ? cross(axis, sub(at, point)) : axis, direction);
    };
    return rateAt(a, points?.[0]) - rateAt(b, points?.[1]);
  });
}

function rowsOfLoop(screws: readonly Screw[], joint: Device): Row[] {
  const { pos, rot } = joint.endA;
  const axes = AXES.map((axis) => rotate(rot, axis));
  const free = joint.type.coordinate?.name;
  const turns = joint.holds === "points" ? [] : axes.slice(0, free === "angle" ? 2 : 3);
  return [
    ...axes.slice(0, free === "length" ? 2 : 3).map((axis) => relativeRates(screws, joint, axis, [pos, pos])),
    ...turns.map((axis) => relativeRates(screws, joint, axis).map((rate) => rate * UNITS_PER_RADIAN)),
  ];
}

function rowsOfOthers(screws: readonly Screw[], devices: readonly Device[]): Row[] {
  const isTaut = (rope: Device): boolean =>
    rope.setup.typeName === "rope" &&
    rope.constraints.length > 0 &&
    anchorDistance(rope) > (rope.state as { length: number }).length - TAUT;
  const ropes = devices.filter(isTaut).map((rope) => {
    const points = [rope.endA.pos, rope.endB.pos];
    return relativeRates(screws, rope, normalize(sub(points[0], points[1])), points);
  });
  const gears = Array.from(
    new Map(devices.flatMap(gearsOn).map(({ device, terms }) => [device, terms])).values(),
    (terms) => {
      const [first, second] = terms.map(({ joint, factor }) => {
        const points = coordinateOf(joint).name === "angle" ? undefined : [joint.endA.pos, joint.endA.pos];
        return relativeRates(screws, joint, scale(joint.axis, factor), points);
      });
      return first.map((rate, i) => rate + second[i]);
    },
  );
  return [...ropes, ...gears];
}

/** Gauss–Jordan elimination. Each row makes one screw dependent, by preference a late one. Returns the rows by that screw. */
function eliminate(rows: Row[], screws: readonly Screw[]): Map<number, Row> {
  const solved = new Map<number, Row>();
  for (const row of rows) {
    for (const [pivot, other] of solved) subtract(row, other, pivot);
    const sizes = row.map((rate, i) => Math.abs(rate) / (screws[i].isAngular ? UNITS_PER_RADIAN : 1));
    const largest = Math.max(...sizes);
    if (!(largest > REDUNDANT)) continue;
    const pivot = sizes.findLastIndex((size) => size > 0.1 * largest);
    const normalised = row.map((rate) => rate / row[pivot]);
    for (const other of solved.values()) subtract(other, normalised, pivot);
    solved.set(pivot, normalised);
  }
  return solved;
}

/** Zeroes `row[pivot]` with a multiple of `other`, whose entry there is 1. */
function subtract(row: Row, other: Row, pivot: number): void {
  const factor = row[pivot];
  for (let i = 0; i < row.length; i++) row[i] -= factor * other[i];
}

/** `assemblies` must be dynamic, and must include every dynamic assembly that a joint connects to one of them. */
export function mobilityOf(assemblies: readonly Assembly[]): Mobility {
  const devices = devicesOn(assemblies.flatMap(({ members }) => members));
  const rigid = devices.filter(isRigid);
  const tree = spanningTree(assemblies, rigid);
  const treeJoints = new Set(Array.from(tree.values(), ({ joint }) => joint));
  const screws = [...tree].flatMap(([assembly, { joint, bodies }]) =>
    joint
      ? screwsOfJoint(joint, bodies, joint.a?.assembly === assembly ? joint.b : joint.a)
      : screwsOfRoot(assembly, bodies),
  );
  const closing = rigid.filter((joint) => !treeJoints.has(joint));
  const dependent = eliminate(
    [...closing.flatMap((joint) => rowsOfLoop(screws, joint)), ...rowsOfOthers(screws, devices)],
    screws,
  );
  const degreesOfFreedom = screws.flatMap((screw, i) => {
    const followers = Array.from(dependent, ([pivot, row]) => ({ screw: screws[pivot], weight: -row[i] }));
    return dependent.has(i)
      ? []
      : [[{ screw, weight: 1 }, ...followers.filter(({ weight }) => Math.abs(weight) > 1e-9)]];
  });
  return {
    degreesOfFreedom,
    joints: [...treeJoints, ...closing].filter((joint): joint is Device => joint?.type.coordinate !== undefined),
    freeBodies: [...tree]
      .filter(([, { joint }]) => !joint || joint.holds === "points")
      .map(([{ members }]) => members[0]),
  };
}

const bodiesOf = (world: World, { bodies }: Screw): Body[] => Array.from(bodies, (id) => world.body(id) as Body);

/** Moves the bodies by a small amount. The joints keep their speeds. */
export function displace(world: World, freedom: DegreeOfFreedom, amount: number): void {
  for (const { screw, weight } of freedom) {
    const { axis, point, isAngular, base } = screw;
    const to = isAngular
      ? { pos: point, rot: fromAngVelInto(scratchQuat(), axis, weight * amount) }
      : { pos: addScaled(point, axis, weight * amount), rot: IDENTITY };
    moveRigidly(world, bodiesOf(world, screw), { pos: point, rot: IDENTITY }, to, world.body(base ?? 0));
  }
}

export function addRate(world: World, freedom: DegreeOfFreedom, rate: number): void {
  for (const { screw, weight } of freedom) {
    const along = scale(screw.axis, weight * rate);
    addRigidVelocity(
      world,
      bodiesOf(world, screw),
      screw.point,
      screw.isAngular ? ZERO : along,
      screw.isAngular ? along : ZERO,
    );
  }
}
