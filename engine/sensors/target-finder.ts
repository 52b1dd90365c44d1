import { z } from "zod";
import type { Body } from "../body/body";
import { port } from "../device/device";
import { NO_BODY } from "../math/ports";
import { distance } from "../math/value-schemas";
import { length, sub, ZERO } from "../math/vec3";
import { matchesPattern } from "../queries/name-pattern";
import { defineSensor } from "./sensor";

export const targetFinder = defineSensor({
  summary: "Finds a body that is not its own contraption.",
  law: "It takes the nearest body whose centre is in range, and keeps it until it is lost.",
  settings: {
    range: distance.default(1000).describe("In units."),
    match: z.string().max(200).default("*").describe("The names to look for, where `*` stands for any text."),
    frozen: z.boolean().default(false).describe("Whether bodies that cannot move count."),
  },
  outputs: {
    Found: port("number", "1 while it has a target."),
    Entity: port("body", "The target."),
    Pos: port("vector", "Its mass centre in the world."),
    Vel: port("vector", "Its world velocity, in units/s."),
    Dist: port("number", "How far away it is, in units."),
  },
  read({ world, a, endA, settings }, blur, latest) {
    const own = a && world.contraptionOf(a);
    const gap = (body: Body): number => length(sub(body.pos, endA.pos));
    const counts = (body: Body): boolean =>
      !own?.has(body) &&
      (settings.frozen || !body.assembly.hasInfiniteMass) &&
      matchesPattern(body.name, settings.match) &&
      gap(body) <= settings.range;
    let target = world.body((latest?.Entity as number | undefined) ?? NO_BODY);
    if (!target || !counts(target)) target = [...world.bodies()].filter(counts).sort((p, q) => gap(p) - gap(q))[0];
    if (!target) return { Found: 0, Entity: NO_BODY, Pos: ZERO, Vel: ZERO, Dist: 0 };
    const Pos = blur.vector(target.pos);
    return { Found: 1, Entity: target.id, Pos, Vel: blur.vector(target.vel), Dist: length(sub(Pos, endA.pos)) };
  },
});
