import type Jolt from "jolt-physics";
import { METRES_PER_UNIT } from "../units";
import type { JoltInstance } from "./instance";

export const FIXED_LAYER = 0;
export const MOVING_LAYER = 1;

/** Room for the bodies and the ground. */
export const MAX_RIGIDS = 16_384;
export const MAX_CONTACTS = 49_152;
const MAX_PAIRS = 131_072;

/** Jolt takes room for every possible contact from its scratch space at each step. */
const SCRATCH_BYTES = 48 << 20;
/** The bindings leave out `mTempAllocatorSize`, the fourth word of the settings. */
const SCRATCH_SIZE_WORD = 3;

/** How deep a resting body may sink, in units. Jolt's own 2 cm is visible at this scale. */
const CONTACT_SLOP = 0.05;
/** A body sleeps below this many units/s. Jolt tests the radius of a point's path, which is half its length. */
const SLEEP_SPEED = 1.333;
/** Slower impacts, in units/s, do not bounce. It must exceed what gravity adds in a tick, or resting bodies hop. */
const MIN_BOUNCE_SPEED = 30;

/** A Jolt world without gravity: the engine sums every force itself, so that a hover cancels exactly. */
export function createSystem(jolt: JoltInstance): Jolt.JoltInterface {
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
  tuning.mPointVelocitySleepThreshold = (SLEEP_SPEED / 2) * METRES_PER_UNIT;
  tuning.mMinVelocityForRestitution = MIN_BOUNCE_SPEED * METRES_PER_UNIT;
  physics.SetPhysicsSettings(tuning);
  return system;
}
