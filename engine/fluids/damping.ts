/** What slows bodies besides the solver's friction: fluids, damping, and friction that needs no contact. */
import type { Assembly } from "../body/assembly";
import { angularMomentum, type Body } from "../body/body";
import { otherBodyId } from "../collision/contact-pairs";
import { type Motion, ORIGIN } from "../math/pose";
import { traceOf } from "../math/tensor";
import { clampLength, scale, sub, vec3, ZERO } from "../math/vec3";
import type { World } from "../world/world";
import { DragAccumulator } from "./drag-accumulator";

/** It serves each assembly in turn. */
const resistance = new DragAccumulator();

function damp(world: World, body: Body, motion: Motion, submerged: number): void {
  const { settings } = body;
  const { floorDamping, freeFallDamping } = settings;
  const both =
    settings.waterDamping * submerged +
    (floorDamping !== freeFallDamping && world.contacts.isAssemblyTouching(body.assembly)
      ? floorDamping
      : freeFallDamping);
  const linear = both + settings.linearDamping;
  const angular = both + settings.angularDamping;
  if (linear) resistance.slow(settings.mass * linear, motion.vel, body.offset === ORIGIN ? undefined : motion.pos);
  if (angular)
    resistance.brake(
      angularMomentum(settings, motion.rot, motion.angVel),
      angular,
      angular * settings.mass * traceOf(settings.shape.inertia),
    );
}

/** Mud and slime slow the motion between two assemblies, once however many of their bodies touch. */
function bog(world: World, assembly: Assembly): void {
  let rates: Map<Assembly | undefined, number> | undefined;
  for (const { id } of assembly.members) {
    for (const touch of world.contacts.pairs.of(id)) {
      if (!touch.damping) continue;
      const other = world.body(otherBodyId(touch, id))?.assembly;
      rates ??= new Map();
      rates.set(other, Math.max(touch.damping, rates.get(other) ?? 0));
    }
  }
  if (!rates) return;
  for (const [other, rate] of rates) {
    const mass = 1 / (1 / assembly.mass + (other && !other.hasInfiniteMass ? 1 / other.mass : 0));
    const carried = other?.hasInfiniteMass ? other.velocityAt(assembly.joltBody.pos) : (other?.joltBody.vel ?? ZERO);
    resistance.slow(mass * Math.min(rate, world.tickRate), sub(assembly.joltBody.vel, carried));
  }
}

/** It comes last and sees the pushes, so that it brings a body to a full stop, and holds it against a weak thrust. */
function rub(world: World, assembly: Assembly): void {
  const { x, y } = assembly.predictVelocity(world.tickInterval);
  const toStop = scale(vec3(x, y, 0), -assembly.mass * world.tickRate);
  assembly.addForce(clampLength(toStop, assembly.groundFrictionMass * Math.abs(world.settings.gravity)));
}

/** For a free assembly that is awake, and moves as `now` says. */
export function slowDown(world: World, assembly: Assembly, now: Motion): void {
  resistance.begin(assembly);
  const { fluids } = world;
  let motion: Motion | undefined;
  let submerged = 0;
  for (const vane of assembly.dragSurfaces) {
    motion ??= vane.alone ? now : vane.body.motion();
    submerged += fluids.actOn(vane, motion, submerged, resistance);
    if (!vane.last) continue;
    fluids.soak(vane.body, submerged);
    if (vane.damped) damp(world, vane.body, motion, submerged);
    motion = undefined;
    submerged = 0;
  }
  if (world.contacts.hasDamping) bog(world, assembly);
  resistance.apply(world.tickInterval);
  if (assembly.groundFrictionMass !== 0) rub(world, assembly);
}
