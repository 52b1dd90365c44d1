/** The properties that a scene or a script can set on a body, besides its shape, mass and motion. */
import { z } from "zod";
import { number } from "../math/value-schemas";

const rate = number(0, 1e6).default(0);
const factor = number(0, 1e6).default(1);

export const traitsSchema = z.strictObject({
  frozen: z.boolean().default(false).describe("Fixes the body in place."),
  kinematic: z
    .boolean()
    .default(false)
    .describe(
      "Makes the body ignore forces. It keeps the velocity that it is given, and pushes other bodies out of its way.",
    ),
  fixedRotation: z
    .boolean()
    .default(false)
    .describe("Makes the body ignore torques, so that its angular velocity stays constant."),
  gravity: z
    .union([z.boolean(), number(-100_000, 100_000)], { error: "Expected true, false or a number." })
    .default(true)
    .describe("`false` turns gravity off for this body. A number replaces the world's gravity, in units/s²."),
  speedLimit: number(1, 100_000).optional().describe("Replaces the world's speed limit for this body, in units/s."),
  spinLimit: number(1, 100_000)
    .optional()
    .describe("Replaces the world's angular speed limit for this body, in deg/s."),
  maxTimeStep: number(1e-5, 1)
    .optional()
    .describe(
      "The longest substep, in seconds, for the body's island (the bodies that it touches or is joined to) while the body is awake.",
    ),
  collide: z
    .union([z.boolean(), z.enum(["whileAwake", "whileFrozen", "whileFree"])], {
      error: 'Expected true, false, "whileAwake", "whileFrozen" or "whileFree".',
    })
    .default(true)
    .describe(
      '`false` turns collisions off. `"whileAwake"`, `"whileFrozen"` and `"whileFree"` turn them on only in that state. A body with a joint always counts as awake here.',
    ),
  drag: z
    .union([z.boolean(), z.literal("spin")], { error: 'Expected true, false or "spin".' })
    .default(true)
    .describe('`false` turns off drag in air and water. `"spin"` keeps only the drag against rotation.'),
  dragCoefficient: number(0, 1e6)
    .optional()
    .describe(
      "The coefficient C, in kg/unit, of an air drag force C·v². It replaces the drag computed from the body's area.",
    ),
  groundFriction: number(0, 1000)
    .default(0)
    .describe("The coefficient μ of a horizontal deceleration μ·g, which acts with or without contact."),
  linearDamping: rate.describe("The fraction of the body's velocity lost per second."),
  angularDamping: rate.describe("The fraction of the body's angular velocity lost per second."),
  floorDamping: rate.describe("Extra linear and angular damping while the body touches something."),
  freeFallDamping: rate.describe("Extra linear and angular damping while the body touches nothing."),
  waterDamping: rate.describe(
    "Extra linear and angular damping, scaled by the fraction of the body that is under water.",
  ),
  buoyancy: z
    .enum(["material", "volume"])
    .default("material")
    .describe(
      'The density used for buoyancy: `"material"` uses the material\'s, and `"volume"` uses the body\'s mass divided by its volume.',
    ),
  waterDensityScale: factor.describe("Scales the density of any water, for this body."),
  waterResistanceScale: factor.describe("Scales the resistance of any water, for this body."),
  samplePerShape: z
    .boolean()
    .default(false)
    .describe("Samples water and wind at each shape's centre instead of at the body's centre of mass."),
  health: z
    .number()
    .positive()
    .max(1e9)
    .optional()
    .describe("The total damage that destroys the body. A body without health is indestructible."),
  breakable: z
    .union([z.boolean(), number(1, 1e6)], { error: "Expected true, false or a speed." })
    .default(false)
    .describe(
      "The impact speed, in units/s, that destroys the body. `true` uses the speed that breaks glass. A breakable body has 1 health unless `health` is set.",
    ),
  flammable: z.boolean().default(false).describe("Lets blasts and burning bodies ignite this body."),
  owner: z.string().max(200).default("").describe("Only chips with this owner may push or change the body."),
  entityClass: z
    .string()
    .regex(/^\w{1,64}$/, 'Expected a class such as "gmod_wire_gate".')
    .optional()
    .describe(
      "The body's class in Garry's Mod, which E2 reads. A body of the class `gmod_wire_expression2` is the E2 chip that it carries.",
    ),
  entityModel: z.string().max(260).optional().describe("The path of the body's model in Garry's Mod, which E2 reads."),
});

export type Traits = Readonly<z.output<typeof traitsSchema>>;

export const TRAIT_KEYS = Object.keys(traitsSchema.shape) as (keyof Traits)[];

export const DEFAULT_TRAITS: Traits = traitsSchema.parse({});

/** The body's downward acceleration in units/s², given the world's. */
export const gravityOn = ({ gravity }: Traits, world: number): number => (gravity === true ? world : Number(gravity));

export const mayCollide = ({ collide }: Traits, isStatic: boolean): boolean =>
  collide !== false && collide !== (isStatic ? "whileFree" : "whileFrozen");

/** Undefined for an indestructible body. */
export const fullHealth = ({ health, breakable }: Traits): number | undefined => health ?? (breakable ? 1 : undefined);
