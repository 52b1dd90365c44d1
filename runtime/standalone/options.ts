import { z } from "zod";
import type { SignalValue } from "../../engine/math/value-schemas";
import type { AnyEvents, Api } from "../api/declaration";
import { budgetSchema } from "../chip/embedding/options";
import { disable, quota } from "../chip/entry/schema";
import type { ApiFamily } from "../chip/families";
import type { HostFunction } from "../chip/host-functions";
import type { Quota } from "../chip/quota";
import type { Physics } from "../game-physics/physics";
import type { FileReader } from "../text/files";
import { validateOptions } from "../text/validate";

export interface ChipRuntimeOptions<Events = AnyEvents> {
  /** How many times the game calls `step` for each second of its own time. */
  readonly tickRate: number;
  /** The game's functions, events and handle types, from `defineApi`. */
  readonly api?: Api<Events>;
  /** The game's rigid bodies, for chips to read, push and range. "tickchip/rapier" makes one from a Rapier world. */
  readonly physics?: Physics;
  /** The most fuel for all chips together in one tick. Without it, only each chip's own quotas apply. */
  readonly budget?: number;
  /** Quotas for every chip. A chip's own `quota` overrides them. */
  readonly quota?: Partial<Quota>;
  /** API families that no chip may use. */
  readonly disable?: readonly ApiFamily[];
  /** Seeds the chips' `Math.random`. The default is 0. */
  readonly seed?: number;
  /** The files that scripts import, and that a chip's `script` names: an object keyed by path, or a function. */
  readonly files?: Readonly<Record<string, string>> | FileReader;
  /** Functions as in `Simulation.create`. E2 scripts cannot call these. */
  readonly functions?: Readonly<Record<string, HostFunction>>;
}

/** The settings that are plain data. */
export const settingsSchema = z.strictObject({
  tickRate: z.number().min(0.001).max(10_000),
  budget: budgetSchema.optional(),
  quota: quota.default({}),
  disable,
  seed: z.int().default(0),
});

export type RuntimeSettings = z.output<typeof settingsSchema>;

const anything = z.unknown().optional();
const method = z.custom((value) => typeof value === "function", "Expected a function.");

const physicsSchema = z.object({
  gravity: z.number(),
  speedLimit: z.number().positive().max(1e9).optional(),
  spinLimit: z.number().positive().max(1e9).optional(),
  find: method,
  describe: method,
  motion: method,
  applyImpulse: method,
  cast: method.optional(),
  castBox: method.optional(),
  joined: method.optional(),
  bounds: method.optional(),
});

const notRapierWorld = z.custom(
  (value) => !("impulseJoints" in Object(value)),
  'This is a Rapier World. Pass rapierPhysics(world), from "tickchip/rapier".',
);

const optionsSchema = settingsSchema.extend({
  api: anything,
  physics: notRapierWorld.pipe(physicsSchema).optional(),
  files: anything,
  functions: anything,
});

/** Throws `SceneError`. */
export function checkSettings(options: ChipRuntimeOptions): RuntimeSettings {
  const { tickRate, budget, quota, disable, seed } = validateOptions("options", options, optionsSchema);
  return { tickRate, budget, quota, disable, seed };
}

/** A chip, written as in a scene. It needs either `source` or `script`. */
export interface ChipOptions {
  /** The script's text. */
  readonly source?: string;
  /** The script's path in `files`. */
  readonly script?: string;
  /** The default comes from the extension of `script`, and is TypeScript for `source`. */
  readonly language?: "ts" | "js" | "typescript" | "javascript" | "e2";
  /** The budget is shared among owners, and a chip may push only its owner's bodies. The default is its body's owner. */
  readonly owner?: string;
  /** The name of the body that carries the chip. */
  readonly on?: string;
  /** The chip's position in its body's frame, in units. */
  readonly at?: readonly [number, number, number];
  /** The chip's up direction in its body's frame. `ranger` casts along it. */
  readonly direction?: readonly [number, number, number];
  /** Values for the script's inputs, by name. */
  readonly inputs?: Readonly<Record<string, SignalValue>>;
  /** Values for the script's params, by name. */
  readonly params?: Readonly<Record<string, number>>;
  readonly quota?: Partial<Quota>;
  /** API families that this chip may not use, besides those that the runtime disables. */
  readonly disable?: readonly ApiFamily[];
}
