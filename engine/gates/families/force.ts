/** The entity gates that push or change a body. Their output is always 0. */
import { type Body, clampMass } from "../../body/body";
import { ownerOfPart } from "../../device/graph";
import { mayRebuildNow } from "../../device/rebuild-rate";
import type { Impulse } from "../../math/impulse";
import { rotate } from "../../math/quat";
import { RADIANS_PER_DEGREE } from "../../math/trig";
import { clampLength, isZero, scale, type Vec3, vec3 } from "../../math/vec3";
import { type Action, type ActionContext, action, type Family } from "../action/action";
import { angle, entity, type GateInput, number, vector } from "../action/ports";
import { withinWorld } from "./ranger";

const OUT = number("Out");

/** A change to a body moves its whole assembly, so every member must have the gate's owner. */
function mayChange(gate: ActionContext, body: Body | undefined): body is Body {
  if (!body) return false;
  const isOwn = body.assembly.owner === ownerOfPart(gate.device);
  if (!isOwn) gate.warn(`the body "${body.name}", or one welded to it, has another owner`);
  return isOwn;
}

const push = (
  description: string,
  inputs: readonly GateInput<Vec3>[],
  impulseOn: (body: Body, ...values: Vec3[]) => Impulse,
): Action =>
  action(description, [...entity("Ent"), ...inputs], OUT, () => 0, {
    effect: {
      hook: "beforeStep",
      apply([body, ...values], gate) {
        if (!isZero(values[0]) && mayChange(gate, body)) body.assembly.addImpulse(impulseOn(body, ...values));
      },
    },
  });

const setMotion = (description: string, change: (body: Body, value: Vec3) => { vel?: Vec3; angVel?: Vec3 }): Action =>
  action(description, [...entity("Ent"), ...vector("Vec")], OUT, () => 0, {
    effect: {
      hook: "editBeforeStep",
      apply([body, value], gate) {
        if (mayChange(gate, body) && !body.isStatic) gate.world.changeBody(body, {}, change(body, value));
      },
    },
  });

export const FORCE: Family = {
  entity_applyf: push(
    "In each tick, applies the impulse `Vec` at the centre of mass, in kg·unit/s.",
    vector("Vec"),
    (body, impulse) => body.clampedImpulse(impulse),
  ),
  entity_applyof: push(
    "As `entity_applyf`, but at the world point `Offset`.",
    vector("Vec", "Offset"),
    (body, impulse, point) => body.clampedImpulse(impulse, withinWorld(point)),
  ),
  entity_applytorq: push(
    "In each tick, applies the angular impulse `Vec` about the body's axes, in kg·unit²/s.",
    vector("Vec"),
    (body, torque) => body.clampedAngularImpulse(torque),
  ),
  entity_applyaf: push(
    "As `entity_applytorq`, but in the order pitch, yaw, roll.",
    angle("Ang"),
    (body, { x: pitch, y: yaw, z: roll }) => body.clampedAngularImpulse(vec3(roll, pitch, yaw)),
  ),
  entity_setvelocity: setMotion("In each tick, sets the velocity, in units/s.", ({ assembly }, vel) => ({
    vel: clampLength(vel, assembly.limits.speedLimit),
  })),
  entity_setanglevelocity: setMotion(
    "In each tick, sets the angular velocity about the body's axes, in deg/s.",
    ({ assembly, rot }, local) => ({
      angVel: rotate(rot, clampLength(scale(local, RADIANS_PER_DEGREE), assembly.limits.spinLimit)),
    }),
  ),
  entity_setmass: action(
    "When an input changes, sets the mass to `Val` kg, from 0.001 to 50,000. The mass changes at the end of the tick, or later in a [large contraption](wiremod.md#large-contraptions).",
    [...entity("Ent"), ...number("Val")],
    OUT,
    ([body], { variables }) => {
      variables.isDue = body !== undefined;
      return 0;
    },
    {
      variables: { isDue: false },
      effect: {
        // The edits of all devices after the step share one rebuild.
        hook: "afterStep",
        apply([body, value], gate) {
          if (!gate.variables.isDue || (body && !mayRebuildNow(gate.world, body))) return;
          gate.variables.isDue = false;
          const mass = clampMass(value);
          if (mayChange(gate, body) && mass !== body.ownSettings.mass) gate.world.changeBody(body, { mass });
        },
      },
    },
  ),
  entity_setcol: action(
    "Has no effect: a body keeps the colour that the scene gives it.",
    [...entity("Ent"), ...vector("Col")],
    OUT,
    () => 0,
  ),
};
