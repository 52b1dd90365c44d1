import { z } from "zod";
import { defineDevice, port } from "../device/definition";
import { classOfBody } from "../device/entity-class";
import { MAX_COORDINATE } from "../math/units";
import { scale } from "../math/vec3";
import { FORCER, isIdle, pushAlongBeam } from "../parts/forcer";
import { castWireBeam } from "./beam";

export const wireForcer = defineDevice({
  ...FORCER,
  summary:
    "Wiremod's forcer. It pushes the first body that a beam along `direction` hits, even in its own contraption.",
  law: "Each tick, the body receives the impulse multiplier·Force at its centre of mass, and multiplier·OffsetForce at the hit point. `Velocity` sets the body's velocity along the beam. A player ignores both impulses, and gains `Velocity` in each tick. The ground and kinematic bodies only stop the beam.",
  approximation: "The forcer acts in the tick in which its beam first hits. An idle forcer in the game takes longer.",
  settings: {
    ...FORCER.settings,
    reaction: z
      .boolean()
      .default(false)
      .describe("Applies the opposite of both impulses to the forcer's body, at `at`."),
  },
  inputs: {
    ...FORCER.inputs,
    Length: port("number", "The beam's length, in units. The forcer rounds it to a whole number."),
  },
  aliases: { input: new Map([["A", "Force"]]) },
  beforeStep(device) {
    if (isIdle(device)) return;
    const { a, axis, settings } = device;
    const given = device.number("Length", -MAX_COORDINATE, MAX_COORDINATE);
    const { body, pos } = castWireBeam(device, given === settings.length ? given : Math.round(given));
    if (!body || body.settings.kinematic) return;
    if (classOfBody(body) !== "player") pushAlongBeam(device, body, pos);
    else body.assembly.addImpulse(body.clampedImpulse(scale(axis, device.number("Velocity") * body.assembly.mass)));
    if (!settings.reaction) return;
    const total = (device.number("Force") + device.number("OffsetForce")) * settings.multiplier;
    a?.assembly.addImpulse(a.clampedImpulse(scale(axis, -total), device.endA.pos));
  },
});
