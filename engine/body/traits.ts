/** What a scene or a script can say of a body, besides its shapes, mass and motion. */
import { z } from "zod";
import { number } from "../math/value-schemas";

const rate = number(0, 1e6).default(0);
const factor = number(0, 1e6).default(1);

export const traitsSchema = z.strictObject({
  frozen: z.boolean().default(false).describe("Fixed in place."),
  kinematic: z
    .boolean()
    .default(false)
    .describe("No force moves it. It keeps the velocity that it is given, and shoves what is in its way."),
  fixedRotation: z.boolean().default(false).describe("Nothing changes its spin."),
  gravity: z
    .union([z.boolean(), number(-100_000, 100_000)], { error: "Expected true, false or a number." })
    .default(true)
    .describe("`false` for none, or its own gravity in units/s²."),
  speedLimit: number(1, 100_000).optional().describe("Its own highest speed, in units/s."),
  spinLimit: number(1, 100_000).optional().describe("Its own fastest spin, in deg/s."),
  maxTimeStep: number(1e-5, 1)
    .optional()
    .describe("While it is awake, the ticks of its island are split into steps of at most this many seconds."),
  collide: z
    .union([z.boolean(), z.enum(["whileAwake", "whileFrozen", "whileFree"])], {
      error: 'Expected true, false, "whileAwake", "whileFrozen" or "whileFree".',
    })
    .default(true)
    .describe(
      '`false`, or when it collides: `"whileAwake"` (always, if it has a joint), `"whileFrozen"` or `"whileFree"`.',
    ),
  drag: z
    .union([z.boolean(), z.literal("spin")], { error: 'Expected true, false or "spin".' })
    .default(true)
    .describe('`false` for no drag in air or water; `"spin"` for drag against its spin alone.'),
  dragCoefficient: number(0, 1e6)
    .optional()
    .describe("C in an air drag of C·v², in kg/unit, in place of the drag by area."),
  groundFriction: number(0, 1000).default(0).describe("μ in a level deceleration of μ·g that needs no contact."),
  linearDamping: rate.describe("The share of its velocity lost each second."),
  angularDamping: rate.describe("The share of its spin lost each second."),
  floorDamping: rate.describe("Damps both, while it touches something."),
  freeFallDamping: rate.describe("Damps both, while it touches nothing."),
  waterDamping: rate.describe("Damps both, by the share of it that is under water."),
  buoyancy: z
    .enum(["material", "volume"])
    .default("material")
    .describe('Which density it floats by: that of its `"material"`, or its mass over its `"volume"`.'),
  waterDensityScale: factor.describe("Scales the density of any water, for this body."),
  waterResistanceScale: factor.describe("Scales the resistance of any water, for this body."),
  samplePerShape: z
    .boolean()
    .default(false)
    .describe("Each shape finds its own water and wind, in place of the mass centre's."),
  health: z.number().positive().max(1e9).optional().describe("The damage that destroys it. Without it, none does."),
  breakable: z
    .union([z.boolean(), number(1, 1e6)], { error: "Expected true, false or a speed." })
    .default(false)
    .describe(
      "An impact at this many units/s destroys it; `true` is the speed for glass. It has 1 health, unless `health` says.",
    ),
  flammable: z.boolean().default(false).describe("Blasts and burning bodies set it on fire."),
  owner: z.string().max(200).default("").describe("Only chips with this owner may push or change the body."),
});

export type Traits = Readonly<z.output<typeof traitsSchema>>;

export const DEFAULT_TRAITS: Traits = traitsSchema.parse({});

/** Downwards, in units/s². */
export const gravityOn = ({ gravity }: Traits, world: number): number => (gravity === true ? world : Number(gravity));

export const mayCollide = ({ collide }: Traits, pinned: boolean): boolean =>
  collide !== false && collide !== (pinned ? "whileFree" : "whileFrozen");

/** Undefined for a body that nothing destroys. */
export const fullHealth = ({ health, breakable }: Traits): number | undefined => health ?? (breakable ? 1 : undefined);
