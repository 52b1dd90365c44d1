import type Jolt from "jolt-physics";
import { METRES_PER_UNIT } from "../math/units";
import type { JoltInstance } from "./instance";

export const STATIC_LAYER = 0;
export const MOVING_LAYER = 1;

/** Returns a filter with which a query skips the static bodies. The caller destroys it. */
export const createMovingFilter = (jolt: JoltInstance): Jolt.BroadPhaseLayerFilter =>
  jolt.using(new jolt.api.BroadPhaseLayer(MOVING_LAYER), (layer) => new jolt.api.SpecifiedBroadPhaseLayerFilter(layer));

/** Enough for the world's body limit and the ground. */
export const MAX_JOLT_BODIES = 16_384;
export const MAX_CONTACTS = 49_152;
export const MAX_PAIRS = 131_072;

/** In each step, Jolt reserves scratch space for the maximum number of contacts. */
const SCRATCH_BYTES = 48 << 20;
/** The bindings leave out `mTempAllocatorSize`, the fourth word of the settings. */
const SCRATCH_SIZE_WORD = 3;

/** The penetration that a resting body may keep, in units. Jolt's default of 2 cm is visible at this scale. */
const CONTACT_SLOP = 0.05;
/**
 * Slower impacts, in units/s, do not bounce. This must exceed the speed that gravity adds in a tick, or resting bodies
 * hop.
 */
const MIN_BOUNCE_SPEED = 30;

export interface SolverSettings {
  readonly iterations: number;
  /** A body sleeps this many seconds after its last `wake`. */
  readonly sleepTime: number;
}

/**
 * Creates a Jolt system without gravity. The engine sums all forces itself, so that a hover force cancels gravity
 * exactly.
 */
export function createSystem(jolt: JoltInstance, solver: SolverSettings): Jolt.JoltInterface {
  const { api } = jolt;
  const pairs = new api.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(STATIC_LAYER, MOVING_LAYER);
  pairs.EnableCollision(MOVING_LAYER, MOVING_LAYER);
  const layers = new api.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STATIC_LAYER, MOVING_LAYER]) {
    jolt.using(new api.BroadPhaseLayer(layer), (broad) => layers.MapObjectToBroadPhaseLayer(layer, broad));
  }
  const system = jolt.using(new api.JoltSettings(), (settings) => {
    settings.mMaxBodies = MAX_JOLT_BODIES;
    settings.mMaxBodyPairs = MAX_PAIRS;
    settings.mMaxContactConstraints = MAX_CONTACTS;
    settings.mMaxWorkerThreads = 0;
    api.HEAPU32[api.getPointer(settings) / 4 + SCRATCH_SIZE_WORD] = SCRATCH_BYTES;
    // The system takes ownership of these three objects.
    settings.mObjectLayerPairFilter = pairs;
    settings.mBroadPhaseLayerInterface = layers;
    settings.mObjectVsBroadPhaseLayerFilter = new api.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
    return new api.JoltInterface(settings);
  });
  const physics = system.GetPhysicsSystem();
  physics.SetGravity(jolt.vector({ x: 0, y: 0, z: 0 }));
  const tuning = physics.GetPhysicsSettings();
  tuning.mPenetrationSlop = CONTACT_SLOP * METRES_PER_UNIT;
  // Jolt's sleep test has no angular velocity threshold. So it is set to always pass, and the engine wakes moving
  // bodies.
  tuning.mPointVelocitySleepThreshold = 1e15;
  tuning.mTimeBeforeSleep = solver.sleepTime;
  tuning.mNumVelocitySteps = solver.iterations;
  tuning.mMinVelocityForRestitution = MIN_BOUNCE_SPEED * METRES_PER_UNIT;
  physics.SetPhysicsSettings(tuning);
  return system;
}

/**
 * The word offset, in `PhysicsSystem`, of the capacity of each of its two pair caches. The used size is in the next
 * word.
 */
const PAIR_CACHE_WORDS = [88, 99];

/** Whether the last step skipped a body pair for lack of space. The bindings discard Jolt's own error code for that. */
export function pairCacheIsFull({ api }: JoltInstance, physics: Jolt.PhysicsSystem): boolean {
  const at = api.getPointer(physics) / 4;
  return PAIR_CACHE_WORDS.some((word) => api.HEAPU32[at + word + 1] >= api.HEAPU32[at + word]);
}
