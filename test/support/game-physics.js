import RAPIER from "@dimforge/rapier3d-compat";
import { rapierPhysics } from "../../runtime/rapier/index";

await RAPIER.init();

export { RAPIER };

/**
 * A `Physics` of bodies that never move or turn, given by name. Their ids count from 0 unless they have an `id`.
 * `impulses` lists what `applyImpulse` has received. Only the linear velocity responds.
 */
export function fakePhysics(entries, overrides = {}) {
  const bodies = new Map();
  const impulses = [];
  let nextId = 0;
  const physics = {
    gravity: 600,
    bodies,
    impulses,
    add(name, { id = nextId++, ...fields } = {}) {
      const still = { pos: [0, 0, 0], rot: { w: 1, x: 0, y: 0, z: 0 }, vel: [0, 0, 0], angVel: [0, 0, 0] };
      bodies.set(id, { name, mass: 10, inertia: [1000, 2000, 2500], ...still, ...fields });
    },
    named: (name) => bodies.get(physics.find(name)),
    remove: (name) => bodies.delete(physics.find(name)),
    find: (name) => [...bodies].find(([, body]) => body.name === name)?.[0],
    describe: (id) => bodies.get(id),
    motion: (id) => bodies.get(id),
    applyImpulse(id, linear, angular) {
      const body = bodies.get(id);
      impulses.push([id, [linear.x, linear.y, linear.z], [angular.x, angular.y, angular.z]]);
      body.vel = [linear.x, linear.y, linear.z].map((part, i) => body.vel[i] + part / body.mass);
    },
  };
  for (const [name, fields] of Object.entries(entries)) physics.add(name, fields);
  return Object.assign(physics, overrides);
}

/**
 * A Rapier world with a floor and a scene's boxes, which are given in the scripts' axes and units. The conversions here
 * do not use the adapter's.
 */
export function rapierScene({ up, scale }, boxes, { gravity = 600, tickRate = 60 } = {}) {
  const turn = ([x, y, z], factor = 1) =>
    up === "y" ? { x: x * factor, y: z * factor, z: -y * factor } : { x: x * factor, y: y * factor, z: z * factor };
  const vector = (triple) => turn(triple, 1 / scale);
  const cuboid = (size) => RAPIER.ColliderDesc.cuboid(...Object.values(vector(size)).map((side) => Math.abs(side) / 2));
  const world = new RAPIER.World(vector([0, 0, -gravity]));
  world.lengthUnit = 1 / (0.0254 * scale);
  world.createCollider(cuboid([4000, 4000, 100]).setTranslation(...Object.values(vector([0, 0, -50]))));
  const bodies = {};
  for (const [name, { box, pos, vel = [0, 0, 0], yaw = 0, mass = 10, frozen, owner }] of Object.entries(boxes)) {
    const half = (yaw * Math.PI) / 360;
    const desc = (frozen ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic())
      .setTranslation(...Object.values(vector(pos)))
      .setRotation({ w: Math.cos(half), ...turn([0, 0, Math.sin(half)]) })
      .setLinvel(...Object.values(vector(vel)))
      .setUserData({ name, owner });
    bodies[name] = world.createRigidBody(desc);
    world.createCollider(cuboid(box).setMass(mass), bodies[name]);
  }
  // Rapier's queries see a collider only after a step.
  world.timestep = 0;
  world.step();
  world.timestep = 1 / tickRate;
  return { world, bodies, turn, vector, cuboid, physics: rapierPhysics(world, { up, scale }) };
}
