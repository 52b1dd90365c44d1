/** The schema of a simulation's portable layer. */
import { z } from "zod";
import { checkPortable } from "../saves/save-file";
import { bodyId, commonSchema, list, tick } from "../saves/schema";
import { MARGINS } from "../scene/schema/expect";
import type { JsonDocument } from "../text/json-document";
import { worldSchema } from "./saved-world/portable-world";

const files = list(z.tuple([z.string(), z.string()]));

const chatLine = z.object({ speaker: bodyId, text: z.string().max(4000) });

const sum = z.number();

/** The measurements so far of one expectation or cost term. Null before its first tick. */
const observation = z
  .object({
    excess: sum,
    outOfBounds: z.object({ tick, text: z.string() }).optional(),
    isSignalMissing: z.boolean().optional(),
    margins: z
      .object({
        values: z.partialRecord(z.enum(MARGINS), z.number().nullable()),
        misses: list(z.object({ text: z.string(), severity: z.number() }), MARGINS.length),
      })
      .optional(),
    response: z
      .object({
        start: sum,
        peak: sum,
        peakTick: tick,
        riseTicks: list(tick, 2),
        settledTick: tick,
        samples: tick,
        errorSum: sum,
        tailSamples: tick,
        tailErrorSum: sum,
        squareSum: sum,
      })
      .optional(),
  })
  .nullable();

const simulationSchema = commonSchema.extend({
  /** The scene as `create` got it. It supplies the world's settings, the materials, the timeline and the expectations. */
  scene: z.union([z.string(), z.record(z.string(), z.unknown())]),
  /** The paths and texts of the scripts, models and prefabs that the scene read when it loaded. */
  files,
  /** The scene's text, and its models and prefabs, after the editor's changes to the running world. Only the editor uses them. */
  edited: z.object({ scene: z.string(), models: files }).optional(),
  world: worldSchema,
  /** The ids of the bodies and the names of the joints that each chip has created. */
  spawned: list(z.object({ chip: z.string(), bodies: list(bodyId), joints: list(z.string()) })),
  chat: z.object({ pending: list(chatLine, 1000), last: list(chatLine) }),
  /** One for each expectation, and then one for each cost term. */
  observations: list(observation),
});

export type SimulationLayer = z.output<typeof simulationSchema>;
export type WrittenSimulationLayer = z.input<typeof simulationSchema>;

/** Throws `SceneError`. */
export const checkSimulationLayer = (document: JsonDocument): SimulationLayer =>
  checkPortable(document, "simulation", simulationSchema);
