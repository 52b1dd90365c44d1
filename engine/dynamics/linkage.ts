/** Finds which assemblies and links make one machine. The result depends on nothing outside that machine. */
import type { Assembly } from "../body/assembly";
import { devicesOn } from "../body/body";
import type { Device } from "../device/device";
import type { Constraint } from "../jolt/constraint";
import { ConstraintSystem } from "./constraint-system";
import { Mechanism } from "./mechanism";
import { SolverBody } from "./solver-body";
import { SolverConstraint } from "./solver-constraint";

/**
 * A machine's time grows with its substeps times its links, and with the square of its matrix's bandwidth, here counted
 * in links. Past these limits it is left to Jolt. What scripts have built gets less, since they pay no fuel for the solver.
 * Substeps are in seconds.
 */
const BUDGET = {
  host: { shortestSubstep: 1e-4, meanSquaredBandwidth: 600 },
  script: { shortestSubstep: 4e-3, meanSquaredBandwidth: 16 },
};
const SHORTEST_SUBSTEP_PER_LINK = 1e-5;

interface Edge {
  readonly device: Device;
  readonly link: Constraint;
}

const isRigid = ({ settings, range }: Constraint): boolean => settings.kind !== "brake" && !range.isSpring;

const edgesOn = ({ members }: Assembly): Edge[] =>
  devicesOn(members).flatMap((device) => device.constraints.filter(isRigid).map((link) => ({ device, link })));

/** Breadth first, through the assemblies that can move. */
function explore(root: Assembly): { assemblies: Assembly[]; edges: Edge[] } {
  const assemblies = new Set([root]);
  const edges = new Map<Constraint, Edge>();
  for (const assembly of assemblies) {
    for (const edge of edgesOn(assembly)) {
      edges.set(edge.link, edge);
      for (const body of edge.device.bodies) if (!body.assembly.hasInfiniteMass) assemblies.add(body.assembly);
    }
  }
  return { assemblies: [...assemblies], edges: [...edges.values()] };
}

function machineOf(assemblies: readonly Assembly[], edges: readonly Edge[]): Mechanism | undefined {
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
  const constraints = edges.map(({ link }, i) => new SolverConstraint(link, ends[i][0], ends[i][1]));
  for (const [i, constraint] of constraints.entries())
    constraint.earlierNeighbours = neighbours[i].map((j) => constraints[j]);
  const isAnchored = bodies.size > assemblies.length;
  const hasLoops = edges.length > assemblies.length - (isAnchored ? 0 : 1);
  const shortestSubstep = Math.max(budget.shortestSubstep, SHORTEST_SUBSTEP_PER_LINK * edges.length);
  return new Mechanism(new ConstraintSystem([...bodies.values()], constraints, hasLoops), shortestSubstep);
}

/** The assemblies that rigid links join, with their machine if they have one. An edit of their contraption discards it. */
export class Linkage {
  readonly machine: Mechanism | undefined;
  /** Those of its joints that act before each substep. */
  readonly joints: readonly Device[];

  constructor(member: Assembly) {
    const lowest = explore(member).assemblies.reduce((p, q) => (q.members[0].id < p.members[0].id ? q : p));
    // The reverse Cuthill–McKee order, from a far end, keeps the bandwidth low.
    const { assemblies, edges } = explore(explore(lowest).assemblies.at(-1) as Assembly);
    for (const assembly of assemblies) assembly.linkage = this;
    this.joints = devicesOn(assemblies.flatMap(({ members }) => members)).filter(
      (device) => device.couplesBodies && device.type.actsInSubsteps?.(device),
    );
    this.machine = edges.length ? machineOf(assemblies, edges.reverse()) : undefined;
  }
}
