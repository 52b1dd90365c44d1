// Free boxes in the same build of Jolt, alone, as its own examples set them up.
import { readFileSync } from "node:fs";
import initJolt from "../../engine/generated/jolt.js";

const METRES = 0.0254;

/** `bodies` are as in a scene. Gives a function that steps them, with no gravity and no drag. */
export async function bareJolt(bodies, seconds) {
  const Jolt = await initJolt({
    instantiateWasm: (imports, receive) =>
      WebAssembly.instantiate(readFileSync("dist/jolt.wasm"), imports).then(({ instance, module }) =>
        receive(instance, module),
      ),
  });
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  const settings = Object.assign(new Jolt.JoltSettings(), {
    mMaxWorkerThreads: 0,
    mObjectLayerPairFilter: pairs,
    mBroadPhaseLayerInterface: layers,
    mObjectVsBroadPhaseLayerFilter: new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1),
  });
  const jolt = new Jolt.JoltInterface(settings);
  const system = jolt.GetPhysicsSystem();
  system.SetGravity(new Jolt.Vec3(0, 0, 0));
  const scaled = (list, factor) => list.map((each) => each * factor);
  for (const { box, pos, vel, angVelVector } of bodies) {
    const shape = new Jolt.BoxShape(new Jolt.Vec3(...scaled(box, METRES / 2)), 0.001);
    const place = new Jolt.RVec3(...scaled(pos, METRES));
    const made = new Jolt.BodyCreationSettings(shape, place, new Jolt.Quat(0, 0, 0, 1), Jolt.EMotionType_Dynamic, 0);
    Object.assign(made, {
      mLinearVelocity: new Jolt.Vec3(...scaled(vel, METRES)),
      mAngularVelocity: new Jolt.Vec3(...scaled(angVelVector, Math.PI / 180)),
      mLinearDamping: 0,
      mAngularDamping: 0,
      mApplyGyroscopicForce: true,
    });
    system.GetBodyInterface().CreateAndAddBody(made, Jolt.EActivation_Activate);
  }
  return () => jolt.Step(seconds, 1);
}
