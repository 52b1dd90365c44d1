/** The signals that the Control panel offers as a loop, as a model's inputs and as its states. */
import { componentNames } from "../chip/signals";
import { loopSignals } from "../control/index";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";

export interface DesignSignals {
  /** The wired inputs of joints and parts, and the axes on which chips push a body. */
  readonly driven: readonly string[];
  /** The wired inputs of chips. */
  readonly chipInputs: readonly string[];
  /** The inputs of joints and parts that have no wire. */
  readonly unwiredInputs: readonly string[];
  /** The other components of the moving bodies' `appliedForce` and `appliedTorque`. */
  readonly appliedLoads: readonly string[];
  /** The outputs of joints and sensors. */
  readonly measurements: readonly string[];
  /** The moving bodies' positions, angles and velocities. */
  readonly motions: readonly string[];
}

/** The length limit of each list. */
const MAX_SIGNALS = 1200;

const MOTIONS = ["pos", "angles", "vel", "angVelVector"];

export function designSignalsOf(sim: Simulation): DesignSignals {
  const loops = loopSignals(sim);
  const { world, runtime } = internalsOf(sim).live;
  const { signals, chips } = runtime;
  const isOfChip = (signal: string): boolean => chips.has(signal.split(".")[0]);
  const numbersOf = (owners: readonly string[], isWanted: (key: string, direction?: string) => boolean): string[] =>
    owners
      .slice(0, MAX_SIGNALS)
      .flatMap((owner) =>
        [...signals.quantitiesOf(owner)].flatMap(([key, quantity]) =>
          quantity.type !== "string" && quantity.type !== "body" && isWanted(key, quantity.port?.direction)
            ? componentNames(`${owner}.${key}`, quantity)
            : [],
        ),
      )
      .slice(0, MAX_SIGNALS);
  const devices = Array.from(world.devices, ({ name }) => name).filter((name) => signals.has(name));
  const bodies = sim.bodies().flatMap(({ name, frozen }) => (frozen ? [] : name));
  const driven = loops.filter((signal) => !isOfChip(signal)).slice(0, MAX_SIGNALS);
  const isFree = (signal: string): boolean => !driven.includes(signal);
  return {
    driven,
    chipInputs: loops.filter(isOfChip).slice(0, MAX_SIGNALS),
    unwiredInputs: numbersOf(devices, (_, direction) => direction === "input").filter(isFree),
    appliedLoads: numbersOf(bodies, (key) => key === "appliedForce" || key === "appliedTorque").filter(isFree),
    measurements: numbersOf(devices, (_, direction) => direction === "output"),
    motions: numbersOf(bodies, (key) => MOTIONS.includes(key)),
  };
}
