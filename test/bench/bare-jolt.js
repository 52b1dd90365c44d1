// The baseline for the engine's overhead: free boxes in the same build of Jolt, set up as in Jolt's own examples.
import { readFileSync } from "node:fs";
import initJolt from "../../engine/generated/jolt.js";

const METRES_PER_UNIT = 0.0254;

/** `bodies` are in the scene format. Returns a function that steps them, with no gravity and no drag. */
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
    const shape = new Jolt.BoxShape(new Jolt.Vec3(...scaled(box, METRES_PER_UNIT / 2)), 0.001);
    const position = new Jolt.RVec3(...scaled(pos, METRES_PER_UNIT));
    const creation = new Jolt.BodyCreationSettings(
      shape,
      position,
      new Jolt.Quat(0, 0, 0, 1),
      Jolt.EMotionType_Dynamic,
      0,
    );
    Object.assign(creation, {
      mLinearVelocity: new Jolt.Vec3(...scaled(vel, METRES_PER_UNIT)),
      mAngularVelocity: new Jolt.Vec3(...scaled(angVelVector, Math.PI / 180)),
      mLinearDamping: 0,
      mAngularDamping: 0,
      mApplyGyroscopicForce: true,
    });
    system.GetBodyInterface().CreateAndAddBody(creation, Jolt.EActivation_Activate);
  }
  return () => jolt.Step(seconds, 1);
}
