/** The forces that slow bodies, other than contact friction: fluid drag, damping and `groundFriction`. */
import type { Assembly } from "../body/assembly";
import { angularMomentum, type Body } from "../body/body";
import { otherBodyId } from "../collision/contact-pairs";
import type { Contacts } from "../collision/contacts";
import { type Motion, ORIGIN } from "../math/pose";
import { traceOf } from "../math/tensor";
import { clampLength, scale, sub, vec3, ZERO } from "../math/vec3";
import { DragAccumulator } from "./drag-accumulator";
import type { Fluids } from "./fluids";

/** The part of the world that the resistive forces use. */
interface DampingContext {
  readonly settings: { readonly gravity: number };
  readonly tickRate: number;
  readonly tickInterval: number;
  readonly contacts: Contacts;
  readonly fluids: Fluids;
  body(id: number): Body | undefined;
}

/** Reused for each assembly in turn. */
const dragSum = new DragAccumulator();

function applyDamping(world: DampingContext, body: Body, motion: Motion, submerged: number): void {
  const { settings } = body;
  const { floorDamping, freeFallDamping } = settings;
  const shared =
    settings.waterDamping * submerged +
    (floorDamping !== freeFallDamping && world.contacts.isAssemblyTouching(body.assembly)
      ? floorDamping
      : freeFallDamping);
  const linear = shared + settings.linearDamping;
  const angular = shared + settings.angularDamping;
  if (linear)
    dragSum.addLinearDrag(settings.mass * linear, motion.vel, body.offset === ORIGIN ? undefined : motion.pos);
  if (angular)
    dragSum.addAngularDrag(
      angularMomentum(settings, motion.rot, motion.angVel),
      angular,
      angular * settings.mass * traceOf(settings.shape.inertia),
    );
}

/**
 * Materials such as mud and slime damp the relative motion of two assemblies. The damping applies once per pair of
 * assemblies, however many of their bodies touch.
 */
function applyContactDamping(world: DampingContext, assembly: Assembly): void {
  let rates: Map<Assembly | undefined, number> | undefined;
  for (const { id } of assembly.members) {
    for (const pair of world.contacts.pairs.of(id)) {
      if (!pair.damping) continue;
      const other = world.body(otherBodyId(pair, id))?.assembly;
      rates ??= new Map();
      rates.set(other, Math.max(pair.damping, rates.get(other) ?? 0));
    }
  }
  if (!rates) return;
  for (const [other, rate] of rates) {
    const mass = 1 / (1 / assembly.mass + (other && !other.hasInfiniteMass ? 1 / other.mass : 0));
    const otherVel = other?.hasInfiniteMass ? other.velocityAt(assembly.joltBody.pos) : (other?.joltBody.vel ?? ZERO);
    dragSum.addLinearDrag(mass * Math.min(rate, world.tickRate), sub(assembly.joltBody.vel, otherVel));
  }
}

/**
 * Must run last, because it reads the other forces and impulses. That lets it stop a body completely, and hold it
 * against a weak thrust.
 */
function applyGroundFriction(world: DampingContext, assembly: Assembly): void {
  const { x, y } = assembly.predictVelocity(world.tickInterval);
  const toStop = scale(vec3(x, y, 0), -assembly.mass * world.tickRate);
  assembly.addForce(clampLength(toStop, assembly.groundFrictionMass * Math.abs(world.settings.gravity)));
}

/** Adds the resistive forces to an awake dynamic assembly whose current motion is `now`. */
export function applyResistance(world: DampingContext, assembly: Assembly, now: Motion): void {
  dragSum.begin(assembly);
  const { fluids } = world;
  let motion: Motion | undefined;
  let submerged = 0;
  for (const surface of assembly.dragSurfaces) {
    motion ??= surface.isSoleMember ? now : surface.body.motion();
    submerged += fluids.applyTo(surface, motion, submerged, dragSum);
    if (!surface.isLast) continue;
    fluids.updateWet(surface.body, submerged);
    if (surface.hasDamping) applyDamping(world, surface.body, motion, submerged);
    motion = undefined;
    submerged = 0;
  }
  if (world.contacts.hasDamping) applyContactDamping(world, assembly);
  dragSum.apply(world.tickInterval);
  if (assembly.groundFrictionMass !== 0) applyGroundFriction(world, assembly);
}
