import { z } from "zod";
import type { Body } from "../body/body";
import { port } from "../device/definition";
import { NO_BODY } from "../math/ports";
import { distance } from "../math/value-schemas";
import { length, sub, ZERO } from "../math/vec3";
import { matchesPattern } from "../queries/name-pattern";
import { defineSensor } from "./sensor";

export const targetFinder = defineSensor({
  summary: "Finds a body outside its own contraption.",
  law: "The finder selects the nearest matching body whose centre is in range. The finder keeps that target until the target leaves the range or stops qualifying.",
  settings: {
    range: distance.default(1000).describe("The search radius, in units."),
    match: z
      .string()
      .max(200)
      .default("*")
      .describe("The pattern that a target's name must match. `*` matches any text.")
      .meta({ refers: "bodyPattern" }),
    frozen: z.boolean().default(false).describe("Includes bodies that cannot move."),
  },
  outputs: {
    Found: port("number", "1 while the finder has a target."),
    Entity: port("body", "The target."),
    Pos: port("vector", "The target's centre of mass, in world coordinates."),
    Vel: port("vector", "The target's world velocity, in units/s."),
    Dist: port("number", "The distance to the target, in units."),
  },
  read({ world, a, endA, settings }, noise, latest) {
    const own = a && world.contraptionOf(a);
    const distanceTo = (body: Body): number => length(sub(body.pos, endA.pos));
    const isCandidate = (body: Body): boolean =>
      !own?.has(body) &&
      (settings.frozen || !body.assembly.hasInfiniteMass) &&
      matchesPattern(body.name, settings.match) &&
      distanceTo(body) <= settings.range;
    let target = world.body((latest?.Entity as number | undefined) ?? NO_BODY);
    if (!target || !isCandidate(target))
      target = [...world.bodies()].filter(isCandidate).sort((p, q) => distanceTo(p) - distanceTo(q))[0];
    if (!target) return { Found: 0, Entity: NO_BODY, Pos: ZERO, Vel: ZERO, Dist: 0 };
    const Pos = noise.vector(target.pos);
    return { Found: 1, Entity: target.id, Pos, Vel: noise.vector(target.vel), Dist: length(sub(Pos, endA.pos)) };
  },
});
