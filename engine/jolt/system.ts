import type Jolt from "jolt-physics";
import { METRES_PER_UNIT } from "../math/units";
import type { JoltInstance } from "./instance";

export const FIXED_LAYER = 0;
export const MOVING_LAYER = 1;

/** Room for the bodies and the ground. */
export const MAX_RIGIDS = 16_384;
export const MAX_CONTACTS = 49_152;
export const MAX_PAIRS = 131_072;

/** Jolt takes room for every possible contact from its scratch space at each step. */
const SCRATCH_BYTES = 48 << 20;
/** The bindings leave out `mTempAllocatorSize`, the fourth word of the settings. */
const SCRATCH_SIZE_WORD = 3;

/** How deep a resting body may sink, in units. Jolt's own 2 cm is visible at this scale. */
const CONTACT_SLOP = 0.05;
/** Slower impacts, in units/s, do not bounce. It must exceed what gravity adds in a tick, or resting bodies hop. */
const MIN_BOUNCE_SPEED = 30;

export interface SolverSettings {
  readonly iterations: number;
  /** The seconds after its last `wake` at which a body sleeps. */
  readonly sleepTime: number;
}

/** A Jolt world without gravity: the engine sums every force itself, so that a hover cancels exactly. */
export function createSystem(jolt: JoltInstance, solver: SolverSettings): Jolt.JoltInterface {
  const { api } = jolt;
  const pairs = new api.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(FIXED_LAYER, MOVING_LAYER);
  pairs.EnableCollision(MOVING_LAYER, MOVING_LAYER);
  const layers = new api.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [FIXED_LAYER, MOVING_LAYER]) {
    jolt.using(new api.BroadPhaseLayer(layer), (broad) => layers.MapObjectToBroadPhaseLayer(layer, broad));
  }
  const system = jolt.using(new api.JoltSettings(), (settings) => {
    settings.mMaxBodies = MAX_RIGIDS;
    settings.mMaxBodyPairs = MAX_PAIRS;
    settings.mMaxContactConstraints = MAX_CONTACTS;
    settings.mMaxWorkerThreads = 0;
    api.HEAPU32[api.getPointer(settings) / 4 + SCRATCH_SIZE_WORD] = SCRATCH_BYTES;
    // The system takes these three over, and destroys them.
    settings.mObjectLayerPairFilter = pairs;
    settings.mBroadPhaseLayerInterface = layers;
    settings.mObjectVsBroadPhaseLayerFilter = new api.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
    return new api.JoltInterface(settings);
  });
  const physics = system.GetPhysicsSystem();
  physics.SetGravity(jolt.vector({ x: 0, y: 0, z: 0 }));
  const tuning = physics.GetPhysicsSettings();
  tuning.mPenetrationSlop = CONTACT_SLOP * METRES_PER_UNIT;
  // Jolt's own test of stillness has no threshold for spin, so it is made to pass, and the engine wakes what moves.
  tuning.mPointVelocitySleepThreshold = 1e15;
  tuning.mTimeBeforeSleep = solver.sleepTime;
  tuning.mNumVelocitySteps = solver.iterations;
  tuning.mMinVelocityForRestitution = MIN_BOUNCE_SPEED * METRES_PER_UNIT;
  physics.SetPhysicsSettings(tuning);
  return system;
}

/** Where the system keeps the size of each of its two caches of pairs, in words. What is used of it comes next. */
const PAIR_CACHE_WORDS = [88, 99];

/** Whether the last step had no room for some pair, and so skipped it. The bindings drop Jolt's own report of that. */
export function pairCacheIsFull({ api }: JoltInstance, physics: Jolt.PhysicsSystem): boolean {
  const at = api.getPointer(physics) / 4;
  return PAIR_CACHE_WORDS.some((word) => api.HEAPU32[at + word + 1] >= api.HEAPU32[at + word]);
}
