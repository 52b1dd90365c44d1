/**
 * Finds the assemblies and constraints that form one mechanism. The result depends on nothing outside that mechanism.
 */
import type { Assembly } from "../body/assembly";
import type { GearState } from "../device/definition";
import type { Device } from "../device/device";
import { devicesOn, gearsOn } from "../device/graph";
import type { Constraint } from "../jolt/constraint";
import { ConstraintSystem } from "./constraint-system";
import { Mechanism } from "./mechanism";
import { gearRow, isGear, type MotorRow, motorRow, passiveRows } from "./motor-row";
import { SolverBody } from "./solver-body";
import { SolverConstraint } from "./solver-constraint";
import { SolverCoordinate } from "./solver-coordinate";

/**
 * A mechanism's cost grows with its substeps times its constraints, and with the square of its matrix's bandwidth,
 * counted here in constraints. Beyond these limits, the mechanism is left to Jolt. Mechanisms that scripts build have
 * lower limits, since scripts pay no fuel for the solver. Substeps are in seconds.
 */
const BUDGET = {
  host: { shortestSubstep: 1e-4, meanSquaredBandwidth: 600 },
  script: { shortestSubstep: 4e-3, meanSquaredBandwidth: 16 },
};
const SHORTEST_SUBSTEP_PER_CONSTRAINT = 1e-5;

interface Edge {
  readonly device: Device;
  readonly constraint: Constraint;
}

const isRigid = ({ settings, range, motor }: Constraint): boolean =>
  settings.kind !== "brake" && !motor && !range.isSpring;

const edgesOn = ({ members }: Assembly): Edge[] =>
  devicesOn(members).flatMap((device) =>
    device.constraints.filter(isRigid).map((constraint) => ({ device, constraint })),
  );

const gearedTo = (joint: Device): Device[] => gearsOn(joint).flatMap(({ terms }) => terms.map(({ joint }) => joint));

/** A breadth-first search through rigid constraints and gears, which stops at static and kinematic assemblies. */
function connectedComponent(root: Assembly): { assemblies: Assembly[]; edges: Edge[] } {
  const assemblies = new Set([root]);
  const edges = new Map<Constraint, Edge>();
  for (const assembly of assemblies) {
    for (const edge of edgesOn(assembly)) {
      edges.set(edge.constraint, edge);
      for (const { bodies } of [edge.device, ...gearedTo(edge.device)])
        for (const { assembly } of bodies) if (!assembly.hasInfiniteMass) assemblies.add(assembly);
    }
  }
  return { assemblies: [...assemblies], edges: [...edges.values()] };
}

/** Empty for a mechanism without servos and gears. */
function motorRowsOf(joints: readonly Device[], bodyFor: (assembly: Assembly | undefined) => SolverBody): MotorRow[] {
  if (!joints.some(({ constraints }) => constraints.some(({ motor }) => motor))) return [];
  const coordinates = new Map<Device, SolverCoordinate>();
  const coordinateOf = (joint: Device): SolverCoordinate => {
    if (!coordinates.has(joint))
      coordinates.set(joint, new SolverCoordinate(joint, bodyFor(joint.a?.assembly), bodyFor(joint.b?.assembly)));
    return coordinates.get(joint) as SolverCoordinate;
  };
  const gears = new Map(joints.flatMap(gearsOn).map(({ device, terms }) => [device, terms]));
  return [
    ...joints.flatMap((joint) =>
      joint.constraints.flatMap(({ motor }) => (motor ? motorRow(motor, coordinateOf(joint)) : [])),
    ),
    ...joints.flatMap((joint) => (joint.type.coordinate ? passiveRows(joint.constraints[0], coordinateOf(joint)) : [])),
    ...Array.from(gears, ([gear, terms]) =>
      gearRow(
        gear as Device<unknown, GearState>,
        terms.map(({ joint, factor }) => ({ coordinate: coordinateOf(joint), factor })),
      ),
    ),
  ];
}

function createMechanism(assemblies: readonly Assembly[], edges: readonly Edge[]): Mechanism | undefined {
  const bodies = new Map<Assembly | undefined, SolverBody>();
  const bodyFor = (assembly: Assembly | undefined): SolverBody =>
    bodies.get(assembly) ?? (bodies.set(assembly, new SolverBody(assembly)).get(assembly) as SolverBody);
  const budget = edges.some(({ device }) => device.allowedDifficulty > 0) ? BUDGET.host : BUDGET.script;
  const ends = edges.map(({ device }) => [bodyFor(device.a?.assembly), bodyFor(device.b?.assembly)]);
  const indicesOn = new Map<SolverBody, number[]>();
  const neighbours: number[][] = [];
  let work = 0;
  for (const [index, pair] of ends.entries()) {
    const dynamic = pair.filter(({ isDynamic }) => isDynamic);
    const earlier = [...new Set(dynamic.flatMap((body) => indicesOn.get(body) ?? []))].sort((p, q) => p - q);
    for (const body of dynamic) if (!indicesOn.get(body)?.push(index)) indicesOn.set(body, [index]);
    const bandwidth = index - (earlier[0] ?? index);
    work += bandwidth * bandwidth;
    if (work > budget.meanSquaredBandwidth * edges.length) return undefined;
    neighbours.push(earlier);
  }
  const isAnchored = bodies.size > assemblies.length;
  const motorRows = motorRowsOf([...new Set(edges.map(({ device }) => device))], bodyFor);
  const constraints = edges.map(
    ({ constraint }, i) => new SolverConstraint(constraint, ends[i][0], ends[i][1], motorRows.length === 0),
  );
  for (const [i, constraint] of constraints.entries())
    constraint.earlierNeighbours = neighbours[i].map((j) => constraints[j]);
  // Gears can join several trees into one mechanism, and then the count of edges cannot rule out a loop.
  const hasLoops = edges.length > assemblies.length - (isAnchored ? 0 : 1) || motorRows.some(isGear);
  const shortestSubstep = Math.max(budget.shortestSubstep, SHORTEST_SUBSTEP_PER_CONSTRAINT * edges.length);
  return new Mechanism(new ConstraintSystem([...bodies.values()], constraints, hasLoops), shortestSubstep, motorRows);
}

/** Each assembly's linkage. An edit of the assembly's contraption discards the entry. */
const linkages = new WeakMap<Assembly, Linkage>();

/** The assemblies that rigid constraints connect, and their mechanism if they have one. */
export class Linkage {
  readonly mechanism: Mechanism | undefined;
  /** The joints that act before each substep. */
  readonly joints: readonly Device[];

  constructor(member: Assembly) {
    const lowest = connectedComponent(member).assemblies.reduce((p, q) => (q.members[0].id < p.members[0].id ? q : p));
    // The reverse Cuthill–McKee order, from a peripheral assembly, keeps the bandwidth low.
    const { assemblies, edges } = connectedComponent(connectedComponent(lowest).assemblies.at(-1) as Assembly);
    for (const assembly of assemblies) linkages.set(assembly, this);
    this.joints = devicesOn(assemblies.flatMap(({ members }) => members)).filter((device) => device.runsEachSubstep);
    this.mechanism = edges.length ? createMechanism(assemblies, edges.reverse()) : undefined;
  }
}

export const cachedLinkageOf = (assembly: Assembly): Linkage | undefined => linkages.get(assembly);

export function discardLinkage(assembly: Assembly): void {
  linkages.delete(assembly);
}
