import type { z } from "zod";
import { type Device, type DeviceType, defineDevice, type SettingsOf } from "../device/device";
import type { PortValue } from "../math/ports";
import { gaussianStream } from "../math/random";
import { ticksIn } from "../math/units";
import { number } from "../math/value-schemas";
import { type Vec3, vec3 } from "../math/vec3";

type Reading = Readonly<Record<string, PortValue>>;

/** Adds the sensor's noise to a true value. */
export interface Blur {
  number(value: number): number;
  vector(value: Vec3): Vec3;
}

interface SensorState {
  /** The step, not rounded, at which it next samples. Undefined before its first reading. */
  next?: number;
  latest?: Reading;
  /** Readings on their way, oldest first. */
  queue?: readonly { readonly due: number; readonly reading: Reading }[];
}

const FAULTS = {
  period: number(0, 1e6).default(0).describe("Seconds between samples. 0 is every tick; the game's is 0.04."),
  delay: number(0, 10).default(0).describe("Seconds before a sample shows. The first shows at once."),
  noise: number(0, 1e9).default(0).describe("The standard deviation of seeded noise, in each output's own unit."),
};

interface Sensor<Shape extends z.ZodRawShape>
  extends Pick<DeviceType, "summary" | "law" | "approximation" | "inputs" | "outputs"> {
  readonly settings: Shape;
  prepare?(device: Device<SettingsOf<Shape>, unknown>): void;
  /** Every output's value now. `latest` is the sample before. */
  read(device: Device<SettingsOf<Shape>, unknown>, blur: Blur, latest: Reading | undefined): Reading;
}

function blurFor({ world, name }: Device<unknown, unknown>, deviation: number): Blur {
  const draw = deviation ? gaussianStream(`${world.settings.seed} ${name} ${world.tickCount}`) : (): number => 0;
  const blurred = (value: number): number => value + deviation * draw();
  return { number: blurred, vector: ({ x, y, z }) => vec3(blurred(x), blurred(y), blurred(z)) };
}

/** A part that only measures, with a real sensor's faults as settings. */
export function defineSensor<Shape extends z.ZodRawShape>({ prepare, read, ...sensor }: Sensor<Shape>): DeviceType {
  type Own = Device<SettingsOf<Shape>, unknown>;
  return defineDevice<typeof FAULTS, SensorState>({
    ...sensor,
    settings: { ...sensor.settings, ...FAULTS },
    start(device) {
      prepare?.(device as unknown as Own);
      return {};
    },
    measure(device) {
      const { state, settings, world } = device;
      const { tickCount: steps, tickRate } = world;
      let queue = state.queue ?? [];
      if (state.next === undefined || steps >= state.next - 1e-9) {
        const reading = read(device as unknown as Own, blurFor(device, settings.noise), state.latest);
        queue = [
          ...queue,
          { due: state.next === undefined ? steps : steps + ticksIn(settings.delay, tickRate), reading },
        ];
        state.next = (state.next ?? steps) + settings.period * tickRate;
        state.latest = reading;
      }
      const arrived = queue.findLastIndex(({ due }) => due <= steps);
      for (const [name, value] of Object.entries(queue[arrived]?.reading ?? {})) device.write(name, value);
      state.queue = queue.slice(arrived + 1);
    },
  });
}
