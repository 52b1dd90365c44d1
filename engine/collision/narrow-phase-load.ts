/** Predicts how much work the next step's collision detection will do for an assembly. */
import type { Assembly } from "../body/assembly";
import type { Body } from "../body/body";
import { alignedHalfOf } from "../geometry/box";
import type { JoltBody } from "../jolt/jolt-body";
import type { JoltWorld } from "../jolt/jolt-world";
import { boxOfLeaf, type ShapeTests } from "../jolt/shape-tests";
import { add, scale, sub, vec3, ZERO } from "../math/vec3";

export { WorkAccount } from "../jolt/work-account";
export type { ShapeTests };

interface LoadWorld {
  readonly joltWorld: JoltWorld;
  readonly tickInterval: number;
  body(id: number): Body | undefined;
}

/** The shape tests of one assembly with one other. */
export interface PairLoad extends Readonly<ShapeTests> {
  readonly other: Assembly;
  /** False if neither assembly is awake. The tests are then made only if something wakes one during the step. */
  readonly isActive: boolean;
  readonly isSensor: boolean;
}

/** In units. It covers Jolt's speculative contact distance, and the fall in one tick. */
const MARGIN = 1;

/** A kinematic body passes through another of infinite mass. Finding the pair still takes as long as one test. */
const BOUNDS_ONLY: Readonly<ShapeTests> = { shapes: 1, triangles: 0 };

/** Whether the assembly will take part in the next step. */
export const willMove = ({ joltBody, accumulator }: Assembly): boolean => joltBody.awake || accumulator.hasImpulse;

/**
 * Lists the assemblies that `own` may meet in the next step, in no order. The ground is left out, and so is an assembly
 * whose account pays for the collision. The list is cut short once it has more than `limit` tests.
 */
export function predictLoad(world: LoadWorld, own: Assembly, limit: number): PairLoad[] {
  const counter = world.joltWorld.shapeTests;
  const { joltBody } = own;
  const moves = willMove(own);
  const delta = moves ? scale(own.predictVelocity(world.tickInterval), world.tickInterval) : ZERO;
  const assemblyOf = ({ bodyIds }: JoltBody): Assembly | undefined => world.body(bodyIds[0])?.assembly;
  const loads: PairLoad[] = [];
  let left = limit;
  const record = ({ shapes, triangles }: ShapeTests, other: Assembly, isSensor: boolean): void => {
    loads.push({ shapes, triangles, other, isSensor, isActive: isSensor || moves || willMove(other) });
    left -= shapes + triangles;
  };
  if (joltBody.subShapes.length > 0) {
    const [min, max] = joltBody.bounds;
    const half = add(scale(sub(max, min), 0.5), vec3(MARGIN, MARGIN, MARGIN));
    for (const body of counter.bodiesAlong(scale(add(min, max), 0.5), half, delta, {
      skipsStatic: own.hasInfiniteMass,
    })) {
      const other = assemblyOf(body);
      if (left < 0) return loads;
      if (!other || other === own || joltBody.account?.paysAgainst(body.account) === false) continue;
      const collides = !(own.hasInfiniteMass && other.hasInfiniteMass);
      record(collides ? counter.betweenBodies(joltBody, body, delta, MARGIN, left) : BOUNDS_ONLY, other, false);
    }
  }
  for (const sensor of own.sensors) {
    const box = boxOfLeaf(joltBody, sensor, MARGIN);
    for (const body of counter.bodiesAlong(box.pos, alignedHalfOf(box), delta, { skipsStatic: own.isStatic })) {
      const other = assemblyOf(body);
      if (left < 0) return loads;
      if (!other) continue;
      const tests = { shapes: 0, triangles: 0 };
      counter.addBoxTests(tests, box, delta, body, left);
      record(tests, other, true);
    }
  }
  return loads;
}
