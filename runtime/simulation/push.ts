import { z } from "zod";
import { addImpulses } from "../../engine/math/impulse";
import { triple } from "../../engine/math/value-schemas";
import { fromTriple } from "../../engine/math/vec3";
import type { World } from "../../engine/world/world";
import { bodyNamed } from "../world/draft/lookup";

type Triple = readonly [number, number, number];

/** The impulses of `Simulation.push`, in the units of `applyOffsetForce` and `applyTorque`. */
export interface PushOptions {
  /** A linear impulse in the world frame, in kg·unit/s. */
  readonly impulse?: Triple;
  /** The world point at which `impulse` acts. Default: the centre of mass. */
  readonly point?: Triple;
  /** An angular impulse in the body's local frame, in kg·unit²/s. */
  readonly torque?: Triple;
}

export const pushSchema = z.strictObject({
  impulse: triple(z.number()).optional(),
  point: triple().optional(),
  torque: triple(z.number()).optional(),
});

/** Throws `InputError` if there is no such body. */
export function pushBody(
  world: World,
  name: string,
  { impulse = [0, 0, 0], point, torque = [0, 0, 0] }: PushOptions,
): void {
  const body = bodyNamed(world, name);
  world.structure
    .assemble(body)
    .addImpulse(
      addImpulses(
        body.clampedImpulse(fromTriple(impulse), point && fromTriple(point)),
        body.clampedAngularImpulse(fromTriple(torque)),
      ),
    );
}
