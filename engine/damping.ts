/** What slows bodies besides the solver's friction: fluids, damping, and friction that needs no contact. */
import type { Assembly } from "./assembly";
import { angularMomentum, type Body } from "./body";
import { otherEnd } from "./collision/touches";
import { ORIGIN } from "./math/pose";
import { traceOf } from "./math/tensor";
import { clampLength, scale, sub, vec3, ZERO } from "./math/vec3";
import { Resistance } from "./resistance";
import type { Controller, World } from "./world";

function damp(world: World, body: Body, submerged: number, resistance: Resistance): void {
  const { settings, assembly } = body;
  const { mass, form, floorDamping, freeFallDamping } = settings;
  const grounded = (): boolean => assembly.members.some(({ id }) => world.contacts.solidTouches(id).length);
  const both =
    settings.waterDamping * submerged +
    (floorDamping !== freeFallDamping && grounded() ? floorDamping : freeFallDamping);
  const [linear, angular] = [both + settings.linearDamping, both + settings.angularDamping];
  if (linear) resistance.slow(mass * linear, body.vel, body.offset === ORIGIN ? undefined : body.pos);
  if (angular)
    resistance.brake(
      scale(angularMomentum(settings, body.rot, body.spin), -angular),
      angular * mass * traceOf(form.inertia),
    );
}

/** Mud and slime slow the motion between two assemblies, once however many of their bodies touch. */
function bog(world: World, resistance: Resistance): void {
  const { assembly } = resistance;
  let rates: Map<Assembly | undefined, number> | undefined;
  for (const { id } of assembly.members) {
    for (const touch of world.contacts.touches.of(id)) {
      if (!touch.damping) continue;
      const other = world.body(otherEnd(touch, id))?.assembly;
      rates ??= new Map();
      rates.set(other, Math.max(touch.damping, rates.get(other) ?? 0));
    }
  }
  for (const [other, rate] of rates ?? []) {
    const mass = 1 / (1 / assembly.mass + (other && !other.fixed ? 1 / other.mass : 0));
    const carried = other?.fixed ? other.velocityAt(assembly.rigid.pos) : (other?.rigid.vel ?? ZERO);
    resistance.slow(mass * Math.min(rate, world.tickRate), sub(assembly.rigid.vel, carried));
  }
}

/** It comes last and sees the pushes, so that it brings a body to a full stop, and holds it against a weak thrust. */
function rub(world: World, assembly: Assembly): void {
  let grip = 0;
  for (const { settings, massive } of assembly.members) if (massive) grip += settings.groundFriction * settings.mass;
  if (grip === 0) return;
  const { x, y } = assembly.comingVelocity(world.tickInterval);
  const toStop = scale(vec3(x, y, 0), -assembly.mass * world.tickRate);
  assembly.addForce(clampLength(toStop, grip * Math.abs(world.settings.gravity)));
}

export const damping: Controller = {
  beforeStep(world) {
    for (const assembly of world.assemblies) {
      assembly.heedPushes();
      if (assembly.fixed || !assembly.rigid.awake) continue;
      const resistance = new Resistance(assembly);
      for (const body of assembly.members)
        if (body.solid) damp(world, body, world.fluids.actOn(body, resistance), resistance);
      bog(world, resistance);
      resistance.apply(world.tickInterval);
      rub(world, assembly);
    }
  },
};
