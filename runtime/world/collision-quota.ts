/**
 * Limits the work that a chip's bodies cause in the physics step. A chip answers for the bodies that it has spawned, and
 * for the bodies that it has moved or changed until they are cheap again.
 *
 * Before a step, the tests of the narrow phase are counted from bounding boxes, and a chip with too many is stopped
 * before they are made. After the step, the chip pays for those tests and for the contacts that they found. This fuel has
 * a debt of its own, so a script that uses all of its `soft` quota can still have bodies.
 */
import type { Assembly } from "../../engine/body/assembly";
import { predictLoad, type ShapeTests, WorkAccount, willMove } from "../../engine/collision/narrow-phase-load";
import { driveKinematics } from "../../engine/world/kinematics";
import type { World } from "../../engine/world/world";
import type { Chip } from "../chip/chip";
import type { StateSlice } from "../chip/extension";
import { DEFAULT_QUOTA, type Quota } from "../chip/quota";
import { isCostlyInMotion, NO_COLLISIONS, NOTHING_SPAWNED, removeSpawned, type Spawned } from "./draft/spawned";

/** The fuel for one test of the narrow phase, and for one unit of `WorkAccount.work`. */
export const COLLISION_FUEL = { triangle: 175, shape: 400, work: 150 };

/** Finding the depth of an overlap is slow, so the triangles of a body that is deep in a mesh cost this many times more. */
const DEEP_FACTOR = 3;

/**
 * A step's worst case is counted in tests against triangles. A test between two shapes counts as several, because it may
 * find a deep contact and wake a body. Two of a chip's own shapes count less, as their bounds overlap in any heap.
 */
const TESTS_PER = { shape: 8, ownShape: 6 };

/** One step may have one test for this much of the `hard` quota. */
const HARD_FUEL_PER_TEST = 160;

/** A sensor's test also reports its hit, so it counts as this many. */
const SENSOR_FACTOR = 4;

/** The scene chose its own bodies, so each of their shapes may rest on something for free. */
const FREE_PER_SCENE_SHAPE = { tests: 48, fuel: 5000 };

/** In the densest packing of equal spheres, each touches twelve others. */
const CONTACTS_PER_BODY = 12;

/** When a chip is stopped, its frozen bodies may keep this fraction of its limit on tests. */
const FROZEN_TEST_FRACTION = 1 / 16;

interface Limits {
  readonly tests: number;
  readonly contacts: number;
  readonly soft: number;
  readonly debt: number;
}

/** A quota above its default raises these limits. A lower one is meant for the script, and leaves them alone. */
function limitsOf(quota: Quota): Limits {
  const scale = Math.max(1, quota.bodies / DEFAULT_QUOTA.bodies);
  const fuel = (key: "soft" | "hard" | "debt"): number => Math.max(quota[key], Math.floor(scale * DEFAULT_QUOTA[key]));
  return {
    tests: Math.floor(fuel("hard") / HARD_FUEL_PER_TEST),
    contacts: CONTACTS_PER_BODY * Math.max(quota.bodies, DEFAULT_QUOTA.bodies),
    soft: fuel("soft"),
    debt: fuel("debt"),
  };
}

/** One assembly's part of the next step. */
interface AssemblyLoad {
  readonly assembly: Assembly;
  /** The number of shapes that the scene gave the assembly. */
  readonly sceneShapes: number;
  /** The tests beyond the free ones in all of the assembly's substeps, if everything that it meets were awake. */
  readonly possibleTests: number;
  /** The tests that the step will make, including the free ones. */
  readonly active: ShapeTests;
  /** False if counting had stopped before this assembly. Its counts are then 0. */
  readonly isCounted: boolean;
}

interface ChipLoad {
  readonly chip: Chip;
  readonly limits: Limits;
  readonly loads: readonly AssemblyLoad[];
}

const sumOf = <T>(items: readonly T[], value: (item: T) => number): number =>
  items.reduce((sum, item) => sum + value(item), 0);

function assembliesOf(world: World, ids: readonly number[]): Set<Assembly> {
  const assemblies = new Set<Assembly>();
  for (const id of ids) {
    const body = world.body(id);
    if (body) assemblies.add(body.assembly);
  }
  return assemblies;
}

/**
 * Counting stops above `maxTests`. The assembly that passes it then has one test more than was left, whatever the order
 * of Jolt's bodies, and the later ones have none.
 */
function predict(world: World, assemblies: ReadonlySet<Assembly>, maxTests: number): AssemblyLoad[] {
  let left = maxTests;
  return Array.from(assemblies, (assembly) => {
    const sceneShapes = sumOf(assembly.members, ({ settings }) =>
      settings.spawned ? 0 : settings.shape.colliders.length,
    );
    const free = sceneShapes * FREE_PER_SCENE_SHAPE.tests;
    const isCounted = left >= 0;
    const active = { shapes: 0, triangles: 0 };
    let possible = 0;
    const pairs = isCounted ? predictLoad(world, assembly, 2 * (left + free + 1)) : [];
    for (const pair of pairs) {
      // Two of the chip's assemblies each find the other, so each counts half.
      const isOwn = !pair.isSensor && assemblies.has(pair.other);
      const weight = isOwn ? 1 / 2 : pair.isSensor ? SENSOR_FACTOR : 1;
      possible += pair.shapes * (isOwn ? TESTS_PER.ownShape / 2 : TESTS_PER.shape) + weight * pair.triangles;
      if (!pair.isActive) continue;
      active.shapes += weight * pair.shapes;
      active.triangles += weight * pair.triangles;
    }
    const possibleTests = Math.max(0, Math.min(assembly.minSubsteps * (possible - free), left + 1));
    left -= possibleTests;
    return { assembly, sceneShapes, possibleTests, active, isCounted };
  });
}

/** The fuel for an assembly's part of the step that has just been taken. */
function fuelFor({ assembly: { joltBody, minSubsteps }, active, sceneShapes }: AssemblyLoad): number {
  const { work, wasDeepInMesh } = joltBody.account as WorkAccount;
  const tests =
    active.shapes * COLLISION_FUEL.shape +
    active.triangles * COLLISION_FUEL.triangle * (wasDeepInMesh ? DEEP_FACTOR : 1);
  return Math.max(0, minSubsteps * (tests - sceneShapes * FREE_PER_SCENE_SHAPE.fuel) + work * COLLISION_FUEL.work);
}

const possibleTestsIn = (loads: readonly AssemblyLoad[]): number => sumOf(loads, (load) => load.possibleTests);

/**
 * Decides who pays for a collision between two owners' bodies. First comes an assembly whose chip is not at rest. Then come
 * the kinds that can overlap themselves at no cost: frozen or kinematic assemblies, and compounds. Then comes the larger.
 */
const rankOf = ({ hasInfiniteMass, joltBody, largestRadius, members }: Assembly, isAtRest: boolean): number[] => [
  Number(!isAtRest),
  Number(hasInfiniteMass),
  joltBody.subShapes.length,
  largestRadius,
  members[0].id,
];

function closeAccounts(chips: readonly ChipLoad[]): void {
  for (const { loads } of chips) for (const { assembly } of loads) assembly.joltBody.account = undefined;
}

/** Enforces each chip's limits on collisions, around the world's step. */
export class CollisionQuota {
  constructor(
    private readonly world: World,
    private readonly slice: StateSlice<Spawned, unknown>,
  ) {}

  /** Calls `step`, which steps the world. Stops each chip that is over a limit, before or after that. */
  around(chips: Iterable<Chip>, step: () => void): void {
    const withBodies: Chip[] = [];
    for (const chip of chips) {
      const { bodies, collisions } = chip.stateOf(this.slice);
      if (bodies.length > 0 || collisions) withBodies.push(chip);
    }
    const admitted = withBodies.length > 0 ? this.#admit(withBodies) : [];
    step();
    const excesses = admitted.map((load) => this.#settle(load));
    closeAccounts(admitted);
    for (const [i, excess] of excesses.entries()) if (excess) this.#stop(admitted[i].chip, excess);
  }

  /** A removed chip cannot pay for the bodies that it has just moved, so those are checked at once. */
  release(state: Spawned): void {
    const { world } = this;
    removeSpawned(state, world);
    if (!state.collisions?.hasEdited || world.isRebuildDeferred) return;
    const { tests } = limitsOf(DEFAULT_QUOTA);
    const maxTests = FROZEN_TEST_FRACTION * tests;
    if (possibleTestsIn(predict(world, assembliesOf(world, state.collisions.moved), maxTests)) > maxTests)
      this.#disarm(state.collisions.moved, tests);
  }

  /** Stops the chips that have too many tests, until none has. A stopped chip has no bodies left to count. */
  #admit(chips: readonly Chip[]): ChipLoad[] {
    for (;;) {
      const all = this.#predictFor(chips);
      const over = all.filter(({ limits, loads }) => possibleTestsIn(loads) > limits.tests);
      if (over.length === 0) return all;
      closeAccounts(all);
      for (const { chip, limits } of over)
        this.#stop(
          chip,
          `The chip's bodies were about to overlap too much: they may meet ${Math.floor(limits.tests / TESTS_PER.shape)} shapes or ${limits.tests} triangles at once`,
        );
    }
  }

  /** Opens an account for each assembly that a chip is charged for, and counts its tests. */
  #predictFor(chips: readonly Chip[]): ChipLoad[] {
    const { world } = this;
    world.reassemble();
    // The step would give kinematic bodies their velocities, which the prediction needs.
    driveKinematics(world);
    const opened = chips.map((chip) => {
      const { bodies, collisions = NO_COLLISIONS } = chip.stateOf(this.slice);
      const assemblies = assembliesOf(world, [...bodies, ...collisions.moved]);
      const isAtRest =
        !collisions.hasEdited &&
        collisions.fuel === 0 &&
        ![...assemblies].some((assembly) => willMove(assembly) || assembly.sensors.length > 0);
      for (const assembly of assemblies)
        assembly.joltBody.account = new WorkAccount(chip.settings.owner, rankOf(assembly, isAtRest));
      return { chip, assemblies, isAtRest };
    });
    return opened.map(({ chip, assemblies, isAtRest }) => {
      const limits = limitsOf(chip.settings.quota);
      return { chip, limits, loads: predict(world, assemblies, isAtRest ? -1 : limits.tests) };
    });
  }

  /** Charges for the step. Describes the limit that the chip is now over, if any. */
  #settle({ chip, limits, loads }: ChipLoad): string | undefined {
    const { world } = this;
    const state = chip.stateOf(this.slice);
    const before = state.collisions ?? NO_COLLISIONS;
    const wasMoved = new Set(before.moved);
    const moved: number[] = [];
    let fuel = 0;
    for (const load of loads) {
      const { assembly } = load;
      const due = fuelFor(load);
      fuel += due;
      const body = assembly.members.find(({ id }) => wasMoved.has(id) && world.body(id));
      if (!body) continue;
      const isCheap = load.isCounted && due === 0 && load.possibleTests === 0;
      if (!isCheap || (body.awake && isCostlyInMotion(world, body.assembly))) moved.push(body.id);
    }
    const debt = Math.max(0, before.debt + fuel - limits.soft);
    const { bodies, joints } = state;
    if (fuel + debt + moved.length > 0)
      chip.setState(this.slice, { bodies, joints, collisions: { moved, hasEdited: false, fuel, debt } });
    else if (state.collisions) chip.setState(this.slice, { bodies, joints });
    if (debt > limits.debt)
      return `The collisions of the chip's bodies have used more than ${limits.soft} fuel a tick for too long`;
    const waived = sumOf(loads, ({ assembly }) => (assembly.joltBody.account as WorkAccount).waivedContacts);
    if (sumOf(bodies, (id) => world.contacts.contactCountOf(id)) - waived > limits.contacts)
      return `The bodies that the chip spawned had more than ${limits.contacts} contacts at once`;
    if (debt > limits.debt / 2)
      chip.warnOnce(
        "collisions",
        `The collisions of the chip's bodies keep using more than ${limits.soft} fuel a tick, and the chip will be stopped if that goes on.`,
      );
    return undefined;
  }

  /** Removes everything that the chip has spawned, disarms what it has moved, and halts it. */
  #stop(chip: Chip, cause: string): void {
    const state = chip.stateOf(this.slice);
    chip.setState(this.slice, NOTHING_SPAWNED);
    removeSpawned(state, this.world);
    const frozen = this.#disarm(state.collisions?.moved ?? [], limitsOf(chip.settings.quota).tests);
    const effects = [
      state.bodies.length > 0 && "The bodies that it spawned were removed.",
      frozen > 0 && `${frozen} of the bodies that it moved ${frozen === 1 ? "was" : "were"} frozen.`,
      "Keep large bodies out of terrain, meshes and crowds, or use smaller or fewer bodies.",
    ];
    const message = `${cause}. ${effects.filter(Boolean).join(" ")}`;
    if (!chip.fault) chip.halt({ kind: "fuel", message, file: chip.settings.file, line: 1, stack: [] });
  }

  /**
   * Freezes the costly ones among these bodies, which ends their tests against terrain. If they are still in a crowd,
   * switches their collisions off. Returns the number of assemblies that were frozen.
   */
  #disarm(ids: readonly number[], testLimit: number): number {
    const { world } = this;
    const costlyAmong = (bodyIds: readonly number[], maxTests: number): AssemblyLoad[] =>
      predict(world, assembliesOf(world, bodyIds), maxTests).filter(
        (load) => load.possibleTests > 0 || !load.isCounted,
      );
    const costly = costlyAmong(ids, 2 * testLimit).map(({ assembly }) => assembly.members[0]);
    world.edit(() => {
      for (const body of costly) world.changeBody(body, { frozen: true });
    });
    const allowed = FROZEN_TEST_FRACTION * testLimit;
    const crowded = costlyAmong(
      costly.map(({ id }) => id),
      allowed,
    );
    if (possibleTestsIn(crowded) > allowed)
      world.edit(() => {
        for (const body of crowded.flatMap(({ assembly }) => assembly.members))
          world.changeBody(body, { collide: false });
      });
    return costly.length;
  }
}
