// Builds MuJoCo models, for tests and benchmarks that compare with it. MuJoCo works in metres and radians.
import loadMujoco from "@mujoco/mujoco";

export const METRE = 0.0254;
const DEGREE = Math.PI / 180;

let loading;

/** Compiles MJCF or URDF. `step(targets)` gives the actuators their targets in degrees, and advances by `steps` time steps. */
export async function mujocoModel(xml, steps = 1) {
  loading ??= loadMujoco();
  const mujoco = await loading;
  const model = mujoco.MjModel.from_xml_string(xml);
  const data = new mujoco.MjData(model);
  return {
    mujoco,
    model,
    data,
    step(targets) {
      const { ctrl } = data;
      for (let i = 0; i < targets.length; i++) ctrl[i] = targets[i] * DEGREE;
      for (let i = 0; i < steps; i++) mujoco.mj_step(model, data);
    },
    reset: () => mujoco.mj_resetData(model, data),
    dispose() {
      data.delete();
      model.delete();
    },
  };
}

/** The actuator that has a `servo`'s law. The gains are per degree, and torques are in kg·unit²/s². */
export function positionActuator(joint, { stiffness, damping = stiffness / 10, maxTorque }) {
  const torque = METRE * METRE;
  const limit = maxTorque === undefined ? "" : `forcerange="${-maxTorque * torque} ${maxTorque * torque}"`;
  return `<position joint="${joint}" kp="${(stiffness * torque) / DEGREE}" kv="${(damping * torque) / DEGREE}" ${limit}/>`;
}

const lengths = (...values) => values.map((value) => value * METRE).join(" ");
const point = ({ x, y, z }) => lengths(x, y, z);
const quaternion = ({ w, x, y, z }) => `${w} ${x} ${y} ${z}`;

function geomOf({ shape, pose, massFraction, material }, mass) {
  const { type, size, radius, height } = shape;
  const sizes = {
    box: () => lengths(size.x / 2, size.y / 2, size.z / 2),
    sphere: () => lengths(radius),
    cylinder: () => lengths(radius, height / 2),
    capsule: () => lengths(radius, height / 2 - radius),
  };
  // These bits let a geom touch the ground, and no other geom.
  return `<geom type="${type}" size="${sizes[type]()}" pos="${point(pose.pos)}" quat="${quaternion(pose.rot)}" mass="${mass * massFraction}" friction="${material.friction}" contype="1" conaffinity="0"/>`;
}

/**
 * MJCF for a simulation's world in its present pose. The world must hold trees of primitive shapes, in which each `a`
 * hangs from its `b` by a servo or a weld. Returns the servos' names too, in the order of the actuators.
 */
export function mjcfOf(world, timestep = world.tickInterval) {
  const joints = [...world.devices].filter(({ setup }) => setup.kind === "joint");
  const servos = joints.filter(({ setup }) => setup.typeName === "servo");
  const bodyOf = (body, joint) => {
    const { mass, shape } = body.settings;
    const children = joints.filter(({ b }) => b === body).map((child) => bodyOf(child.a, child));
    let mobility = joint || body.isStatic ? "" : "<freejoint/>";
    if (servos.includes(joint)) {
      const { w, x, y, z } = joint.frameA.rot;
      const axis = [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)].join(" ");
      mobility = `<joint name="j${servos.indexOf(joint)}" pos="${point(joint.frameA.pos)}" axis="${axis}" ref="${joint.state.angle}"/>`;
    }
    const own = `<body pos="${point(body.pos)}" quat="${quaternion(body.rot)}">${mobility}`;
    // The frames undo this body's pose, so that each child's pose can be given in world coordinates.
    const { rot, pos } = body;
    const undo = `<frame quat="${quaternion({ ...rot, w: -rot.w })}"><frame pos="${lengths(-pos.x, -pos.y, -pos.z)}">`;
    return `${own}${shape.colliders.map((collider) => geomOf(collider, mass)).join("")}${undo}${children.join("")}</frame></frame></body>`;
  };
  const parentJoint = (body) => joints.find(({ a }) => a === body);
  const roots = [...world.bodies()].filter((body) => !parentJoint(body)?.b);
  const ground = world.ground ? '<geom type="plane" size="0 0 1" friction="0" contype="0" conaffinity="1"/>' : "";
  const xml = `<mujoco>
    <option timestep="${timestep}" gravity="0 0 ${-world.settings.gravity * METRE}" integrator="implicitfast"/>
    <worldbody>${ground}${roots.map((body) => bodyOf(body, parentJoint(body))).join("")}</worldbody>
    <actuator>${servos.map(({ settings }, i) => positionActuator(`j${i}`, settings)).join("")}</actuator>
  </mujoco>`;
  return { xml, servos: servos.map(({ name }) => name) };
}
