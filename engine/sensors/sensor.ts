import type { z } from "zod";
import { type DeviceType, defineDevice, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import type { PortValue } from "../math/ports";
import { gaussianStream } from "../math/random";
import { ticksIn } from "../math/units";
import { number } from "../math/value-schemas";
import { type Vec3, vec3 } from "../math/vec3";

export type Reading = Readonly<Record<string, PortValue>>;

/** Adds the sensor's noise to a true value, and rounds the result to the sensor's resolution, if it has one. */
export interface Noise {
  number(value: number): number;
  vector(value: Vec3): Vec3;
}

interface SensorState {
  /** The tick of the next sample, which may be fractional. Undefined before the first reading. */
  next?: number;
  latest?: Reading;
  /** The delayed readings, oldest first. */
  queue?: readonly { readonly due: number; readonly reading: Reading }[];
}

/** The time between the samples of most of the game's sensors, in seconds. */
export const GAME_PERIOD = 0.04;

/** The game waits for the nearest whole number of ticks, and for at least one. */
export const wholeTicksIn = (seconds: number, tickRate: number): number => Math.max(1, Math.round(seconds * tickRate));

const SAMPLING_SETTINGS = {
  period: number(0, 1e6)
    .default(0)
    .describe("The time between samples, in seconds. 0 samples every tick. The game uses 0.04."),
  delay: number(0, 10)
    .default(0)
    .describe("The time before a sample reaches the outputs, in seconds. The first sample is not delayed."),
  noise: number(0, 1e9).default(0).describe("The standard deviation of seeded noise, in each output's own unit."),
};

export const resolution = number(0, 1e9)
  .default(0)
  .describe("The step between possible readings, in each output's own unit. With 0, readings are not rounded.");

/** Rounds to a multiple of `step`. Adding 0 turns −0 into 0. */
const quantise = (value: number, step: number): number => (step > 1e-12 ? step * Math.round(value / step) + 0 : value);

interface Sensor<Shape extends z.ZodRawShape>
  extends Pick<DeviceType, "summary" | "law" | "approximation" | "inputs" | "outputs"> {
  readonly settings: Shape;
  /** Present for one of Wiremod's sensors: the default `period`. Such a sensor rounds its period to whole ticks. */
  readonly gamePeriod?: number;
  joints?(settings: SettingsOf<Shape>): string[];
  prepare?(device: Device<SettingsOf<Shape>, unknown>): void;
  /** Runs in each tick without a sample, while the editor draws beams. It must change nothing. */
  showBeam?(device: Device<SettingsOf<Shape>, unknown>): void;
  /** Returns the current value of every output. `latest` is the previous sample. */
  read(device: Device<SettingsOf<Shape>, unknown>, noise: Noise, latest: Reading | undefined): Reading;
}

const NO_NOISE: Noise = { number: (value) => value, vector: (value) => value };

function noiseFor({ world, name, settings }: Device<{ noise: number; resolution?: number }, unknown>): Noise {
  const { noise: deviation, resolution = 0 } = settings;
  const draw = deviation ? gaussianStream(`${world.settings.seed} ${name} ${world.tickCount}`) : (): number => 0;
  const noisy = (value: number): number => quantise(value + deviation * draw(), resolution);
  return { number: noisy, vector: ({ x, y, z }) => vec3(noisy(x), noisy(y), noisy(z)) };
}

/** Defines a part that only measures, and adds the settings `period`, `delay` and `noise`. */
export function defineSensor<Shape extends z.ZodRawShape>(definition: Sensor<Shape>): DeviceType {
  const { prepare, read, showBeam, gamePeriod, ...sensor } = definition;
  const period = gamePeriod
    ? number(0, 1e6)
        .default(gamePeriod)
        .describe("The time between samples, in seconds, rounded to whole ticks. 0 samples every tick.")
    : SAMPLING_SETTINGS.period;
  type Own = Device<SettingsOf<Shape>, unknown>;
  return defineDevice<typeof SAMPLING_SETTINGS, SensorState>({
    ...(sensor as Pick<DeviceType, "summary" | "law">),
    settings: { ...sensor.settings, ...SAMPLING_SETTINGS, period },
    start(device) {
      prepare?.(device as unknown as Own);
      return {};
    },
    measureIdeally(device) {
      const reading = read(device as unknown as Own, NO_NOISE, device.state.latest);
      for (const [name, value] of Object.entries(reading)) device.write(name, value);
    },
    measure(device) {
      const { state, settings, world } = device;
      const { tickCount, tickRate } = world;
      let queue = state.queue ?? [];
      if (state.next === undefined || tickCount >= state.next - 1e-9) {
        const reading = read(device as unknown as Own, noiseFor(device), state.latest);
        queue = [
          ...queue,
          { due: state.next === undefined ? tickCount : tickCount + ticksIn(settings.delay, tickRate), reading },
        ];
        const ticks = gamePeriod ? wholeTicksIn(settings.period, tickRate) : settings.period * tickRate;
        state.next = (state.next ?? tickCount) + ticks;
        state.latest = reading;
      } else if (world.onBeam) showBeam?.(device as unknown as Own);
      const arrived = queue.findLastIndex(({ due }) => due <= tickCount);
      for (const [name, value] of Object.entries(queue[arrived]?.reading ?? {})) device.write(name, value);
      state.queue = queue.slice(arrived + 1);
    },
  });
}
