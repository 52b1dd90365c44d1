import { z } from "zod";
import { identifier, portValue, seconds, triple, vector } from "../../../engine/math/value-schemas";
import { chipSchema, fullName } from "../../chip/entry/schema";
import { keysWhere } from "./annotations";
import { bodySchema } from "./body";
import { deviceSchemas, JOINT_KEYS, jointSchema, PART_KEYS, partSchema } from "./device";
import { costSchema, expectSchema, timeKeys } from "./expect";
import type { FlatKind, Kind } from "./kinds";
import { ragdollSchema } from "./ragdoll";
import { RAGDOLL_MEMBERS } from "./skeleton";
import { materialSchema, worldSchema } from "./world";

export const SCENE_VERSION = 1;

const signalName = z.string().meta({ refers: "signal" });

const timelineEntry = z.strictObject({
  ...timeKeys,
  set: z
    .record(signalName, portValue)
    .optional()
    .describe("Signals to set, with their new values.")
    .meta({ action: "set" }),
  push: z
    .string()
    .optional()
    .describe("The body that `impulse` and `torque` are applied to.")
    .meta({ action: "push", refers: "body" }),
  impulse: triple(z.number())
    .optional()
    .describe("An impulse on the centre of mass, in world axes, as for `applyForce`.")
    .meta({ action: "push" }),
  torque: triple(z.number())
    .optional()
    .describe("An angular impulse, in the body's local axes, as for `applyTorque`.")
    .meta({ action: "push" }),
  move: z
    .string()
    .optional()
    .describe("A kinematic body to move to `pos` and `angles` at a constant speed.")
    .meta({ action: "move", refers: "body" }),
  pos: vector.optional().describe("The position that the body's origin moves to.").meta({ action: "move" }),
  angles: vector
    .optional()
    .describe("The orientation that the body turns to, by the shortest rotation.")
    .meta({ action: "move", unit: "degrees" }),
  over: seconds
    .optional()
    .describe("The duration of the move. The default is one tick.")
    .meta({ action: "move", unit: "seconds" }),
});

const instanceSchema = z.strictObject({
  of: z.string().describe("The prefab to place: a name under `prefabs`.").meta({ refers: "prefab", show: "always" }),
  pos: vector.prefault([0, 0, 0]).describe("The position of the prefab's origin.").meta({ show: "always" }),
  angles: vector
    .prefault([0, 0, 0])
    .describe("The pitch, yaw and roll of the prefab's frame.")
    .meta({ unit: "degrees", show: "always" }),
  set: z
    .record(z.string().meta({ refers: "override" }), portValue)
    .default({})
    .describe(
      "Settings of the prefab, such as `pilot.Kp` or `thigh.mass`, each with its value in this instance. `tickchip tune --write` saves params here.",
    )
    .meta({ show: "ifSet" }),
});

const named = <T extends z.ZodType>(value: T, name = identifier): z.ZodDefault<z.ZodRecord<z.ZodString, T>> =>
  z.record(name, value).default({} as never);

const prefabSchema = z.strictObject({
  bodies: named(bodySchema).describe("Rigid bodies, by name.").meta({ entity: "body" }),
  ragdolls: named(ragdollSchema)
    .describe("Jointed human figures, by name.")
    .meta({ entity: "ragdoll", members: RAGDOLL_MEMBERS }),
  joints: named(jointSchema)
    .describe("Joints, by name. [Joints and parts](devices.md) lists the types.")
    .meta({ entity: "joint" }),
  parts: named(partSchema).describe("Parts and sensors, by name.").meta({ entity: "part" }),
  chips: named(chipSchema).describe("Chips, by name. They run in the order listed.").meta({ entity: "chip" }),
  wires: z
    .record(signalName, signalName)
    .default({})
    .describe("Each key is an input, and its value is the signal that feeds that input."),
  instances: named(instanceSchema)
    .describe("Placed copies of [prefabs](prefabs.md), by name. An entity in an instance is named `INSTANCE/NAME`.")
    .meta({ entity: "instance" }),
});

/** The part of a scene that can also be added to a running simulation. */
export const contentsSchema = prefabSchema.extend({
  prefabs: named(
    z.union([z.string().min(1), prefabSchema], {
      error: 'Expected the path of a scene file, or an object with keys such as "bodies".',
    }),
  ).describe(
    "Reusable contents, by name. Each is the path of a scene file, or an object with any of `bodies`, `ragdolls`, `joints`, `parts`, `chips`, `wires` and `instances`.",
  ),
});

/** The argument of `Simulation.add`, in which a full name adds an entity to an instance. */
export const additionSchema = contentsSchema.extend({
  bodies: named(bodySchema, fullName),
  joints: named(jointSchema, fullName),
  parts: named(partSchema, fullName),
  chips: named(chipSchema, fullName),
});

export const sceneSchema = z.strictObject({
  $schema: z
    .string()
    .optional()
    .describe("The JSON Schema for text editors. Tickchip ignores it.")
    .meta({ inert: true }),
  version: z.literal(SCENE_VERSION).describe("The version of the scene format."),
  seconds: seconds
    .default(10)
    .describe("How many seconds `run` and `test` simulate. An expectation at a later time extends this.")
    .meta({ judging: true }),
  world: worldSchema.prefault({}).describe("Settings of the whole world."),
  materials: named(materialSchema).describe("New materials, or changes to built-in ones, by name."),
  ...contentsSchema.shape,
  timeline: z.array(timelineEntry).default([]).describe("Actions that happen at given times."),
  expect: z
    .array(expectSchema)
    .default([])
    .describe("The expectations that `tickchip test` checks.")
    .meta({ judging: true }),
  cost: z
    .array(costSchema)
    .default([])
    .describe("The terms of a sum that `tickchip tune` minimises once the expectations are met.")
    .meta({ judging: true }),
  vary: z
    .record(z.string().meta({ refers: "setting" }), z.array(z.union([z.number(), z.boolean(), z.string()])).min(1))
    .default({})
    .describe(
      "Settings, such as `world.seed` or `base.mass`, each with a list of values. `test` and `tune` run every combination.",
    )
    .meta({ inert: true }),
});

export type Scene = z.output<typeof sceneSchema>;
export type Contents = z.output<typeof contentsSchema>;
export type PrefabContents = z.output<typeof prefabSchema>;
export type InstanceEntry = z.output<typeof instanceSchema>;
export type TimelineEntry = z.output<typeof timelineEntry>;

/** The keys that all entities of a kind have, whatever their `type`. */
const COMMON_KEYS: Readonly<Record<FlatKind, Readonly<Record<string, z.ZodType>>>> = {
  bodies: bodySchema.shape,
  joints: JOINT_KEYS,
  parts: PART_KEYS,
  chips: chipSchema.shape,
};

const UNTYPED_SCHEMAS = { bodies: bodySchema, chips: chipSchema, ragdolls: ragdollSchema, instances: instanceSchema };

/** The schema of each key of an entry. For a joint or a part, `type` must be a valid type's name. */
export const keysOf = (kind: Kind, type: unknown): Readonly<Record<string, z.ZodType>> =>
  (kind === "joints" || kind === "parts" ? deviceSchemas(kind)[type as string] : UNTYPED_SCHEMAS[kind]).shape;

/** The keys that name the bodies that an entity of this kind is attached to. */
export const bodyReferenceKeys = (kind: FlatKind): string[] =>
  keysWhere(COMMON_KEYS[kind], ({ refers }) => refers === "body");
