/** Opens a point in a scene's feedback loop, at which a measurement can read the signal and add to it. */
import type { Body } from "../../engine/body/body";
import type { PortValue } from "../../engine/math/ports";
import { unrotate } from "../../engine/math/quat";
import { traceOf } from "../../engine/math/tensor";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { cross, dot, fromTriple, sub, toTriple, type Vec3, vec3, ZERO } from "../../engine/math/vec3";
import type { Chip } from "../chip/chip";
import { componentNames, splitSignal } from "../chip/signals";
import type { WireTap } from "../chip/wires";
import type { Loop, LoopState, Slice } from "../measure/loop/experiment";
import { InputError } from "../text/errors";
import { quote } from "../text/suggestions";
import type { LiveScene, LiveState } from "./live-scene";

/** Runs work that calls host functions, and then forgets those calls in the journal and in a replay. */
export type OffRecord = <T>(work: () => T) => T;

interface InjectionPoint {
  readonly amplitude?: number;
  readonly tap?: WireTap;
  /** Runs the chips, and adds `injected` to the signal. Returns the signal without that, or NaN if it is gone. */
  runChips(injected: number): number;
}

const LOADS = ["appliedForce", "appliedTorque"];

/** The first amplitude for a push gives the body this acceleration, in units/s² or in rad/s². */
const ACCELERATION = { linear: 30, angular: 0.3 };

/** A direction to which no ordinary motion is perpendicular. */
const OBLIQUE = vec3(0.83, 0.59, 0.97);

const withComponent = (vector: Vec3, axis: number, value: number): Vec3 =>
  fromTriple(toTriple(vector).with(axis, value));

function wirePoint(live: LiveScene, input: string, axis: number | undefined): InjectionPoint {
  let [added, returned] = [0, Number.NaN];
  const change = (value: PortValue): PortValue => {
    returned = axis === undefined ? (value as number) : toTriple(value as Vec3)[axis];
    return axis === undefined ? returned + added : withComponent(value as Vec3, axis, returned + added);
  };
  return {
    tap: { input, change },
    runChips(injected) {
      [added, returned] = [injected, Number.NaN];
      live.runChips();
      return returned;
    },
  };
}

/** The pending impulses on a body's assembly, as a world force and a local torque about the body's mass centre. */
function pendingLoad({ assembly, pos, rot }: Body, isTorque: boolean): Vec3 {
  const { linear, angular } = assembly.pendingImpulse;
  return isTorque ? unrotate(rot, sub(angular, cross(sub(pos, assembly.pose.pos), linear))) : linear;
}

function pushPoint(live: LiveScene, { id, assembly }: Body, isTorque: boolean, axis: number): InjectionPoint {
  const { world } = live;
  const read = (): number => {
    const body = world.body(id);
    return body ? toTriple(pendingLoad(body, isTorque))[axis] * world.tickRate : Number.NaN;
  };
  return {
    amplitude: isTorque ? (ACCELERATION.angular * traceOf(assembly.inertia)) / 3 : ACCELERATION.linear * assembly.mass,
    runChips(injected) {
      world.reassemble();
      const before = read();
      live.runChips();
      const [returned, body] = [read() - before, world.body(id)];
      const impulse = withComponent(ZERO, axis, injected * world.tickInterval);
      body?.assembly.addImpulse(isTorque ? body.clampedAngularImpulse(impulse) : body.clampedImpulse(impulse));
      return returned;
    },
  };
}

/** The wired inputs that carry a number, with each component of a vector or an angle on its own. */
export function wiredNumbers({ runtime: { wires, signals } }: LiveScene): string[] {
  return [...wires.sources.keys()].flatMap((input) => {
    try {
      const [quantity] = signals.find(input);
      return quantity.type === "string" || quantity.type === "body" ? [] : componentNames(input, quantity);
    } catch (error) {
      // A chip that has not loaded, or has been reloaded, may lack the input.
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

/** Throws `InputError` unless a loop can be measured at this signal. */
export function checkLoopSignal(live: LiveScene, signal: string): void {
  const { signals, wires } = live.runtime;
  const [owner, key] = signal.split(".");
  if (signals.isOfUnloadedChip(signal)) throw new InputError(`The chip ${owner} has not loaded, so it closes no loop.`);
  if (typeof signals.read(signal) !== "number") throw new InputError(`${quote(signal)} is not a number.`);
  const isLoad = LOADS.includes(key) && live.world.bodyNamed(owner) !== undefined;
  if (isLoad || wires.sources.has(`${owner}.${key}`)) return;
  const fed = [...wires.sources].flatMap(([input, source]) =>
    source === signal ? input : source === `${owner}.${key}` ? input + signal.slice(source.length) : [],
  );
  if (fed.length > 0)
    throw new InputError(
      `${quote(signal)} is a wire's source. Measure at the input that it feeds: ${fed.join(" or ")}.`,
    );
  const wired = wiredNumbers(live);
  const body = live.world.bodyNamed(owner) ?? live.world.body(live.runtime.chips.get(owner)?.settings.carrierId ?? -1);
  const list = `${wired.slice(0, 8).join(", ")}${wired.length > 8 ? ", …" : ""}`;
  throw new InputError(
    `${quote(signal)} is not a wired input. ${wired.length ? `The wired inputs: ${list}.` : "The scene has none."} For a chip that pushes a body, name the push, such as ${body?.name ?? "base"}.appliedForce.z or ${body?.name ?? "base"}.appliedTorque.y.`,
  );
}

function injectionPoint(live: LiveScene, signal: string): InjectionPoint {
  checkLoopSignal(live, signal);
  const [owner, rest] = splitSignal(signal);
  const [key] = splitSignal(rest);
  const [, axis] = live.runtime.signals.find(signal);
  if (live.runtime.wires.sources.has(`${owner}.${key}`)) return wirePoint(live, `${owner}.${key}`, axis);
  const body = live.world.bodyNamed(owner) as Body;
  if (live.world.structure.assemble(body).hasInfiniteMass)
    throw new InputError(`A push cannot move ${owner}, because it is frozen, kinematic or welded to the world.`);
  return pushPoint(live, body, key === "appliedTorque", axis as number);
}

const describeFault = ({ name, fault }: Chip): string =>
  `The chip ${name} faulted at ${fault?.file}:${fault?.line}: ${fault?.message}`;

/**
 * Runs `work`, and then puts the scene back as it was. Listeners hear nothing of it, the game's commands are dropped,
 * and host functions are called as in a trial run.
 */
function inIsolation<T>(live: LiveScene, offRecord: OffRecord, work: () => T): T {
  return offRecord(() => {
    const [before, dropEvents] = [live.save(), live.events.checkpoint()];
    live.isMeasuring = true;
    try {
      return live.api.holdingCommands((dropCommands) => {
        const { result } = live.runtime.functions.dryRun(work);
        dropCommands();
        return result;
      });
    } finally {
      live.isMeasuring = false;
      live.runtime.wires.tap = undefined;
      live.load(before);
      dropEvents();
    }
  });
}

/**
 * The loop through a signal, from the scene's present state. `prepare` may first change that state. The loop's ticks
 * leave out the timeline, the controllers and the expectations. Throws `InputError` for an unsuitable signal.
 */
export function loopAt(live: LiveScene, signal: string, offRecord: OffRecord, prepare: () => void): Loop {
  const { world, runtime } = live;

  function simulate(point: InjectionPoint, state: LiveState, injected: readonly number[]): Slice {
    runtime.wires.tap = point.tap;
    live.load(state);
    const running = [...runtime.chips.values()].filter(({ fault }) => !fault);
    const returned: number[] = [];
    const movements: number[] = [];
    let error: string | undefined;
    while (returned.length < injected.length && error === undefined) {
      const value = point.runChips(injected[returned.length]);
      let rate = 0;
      for (const { joltBody } of world.assemblies) {
        if (!joltBody.awake) continue;
        // Falling asleep would cut off the response's tail, so the sleep timer is reset.
        joltBody.wake();
        rate += dot(joltBody.vel, OBLIQUE) + dot(joltBody.angVel, OBLIQUE) * DEGREES_PER_RADIAN;
      }
      movements.push(rate * world.tickInterval);
      live.stepWorld();
      const faulted = running.find(({ fault }) => fault);
      if (faulted) error = describeFault(faulted);
      else if (world.overflow) error = `At tick ${live.tick}, ${world.overflow}.`;
      else if (Number.isFinite(value)) returned.push(value);
      else error = `At ${(live.tick / world.tickRate).toFixed(2)} s, ${signal} is gone, or its wire carries nothing.`;
    }
    return { next: currentState(point), returned, movements, error };
  }

  function currentState(point: InjectionPoint): LoopState {
    const state = live.save();
    return {
      tick: live.tick,
      advance: (injected) => inIsolation(live, offRecord, () => simulate(point, state, injected)),
    };
  }

  return inIsolation(live, offRecord, () => {
    prepare();
    const point = injectionPoint(live, signal);
    const stopped = [...runtime.chips.values()].find(({ fault, isPaused }) => fault || isPaused);
    return {
      signal,
      tickRate: world.tickRate,
      start: currentState(point),
      amplitude: point.amplitude,
      stoppedChip: stopped && (stopped.fault ? describeFault(stopped) : `The chip ${stopped.name} is paused.`),
    };
  });
}

/** The components of `appliedForce` and `appliedTorque` on which the chips push within the next ticks. */
export function pushedAxes(live: LiveScene, offRecord: OffRecord, ticks: number): string[] {
  const axes = new Set<string>();
  inIsolation(live, offRecord, () => {
    for (let i = 0; i < ticks; i++) {
      live.runChips();
      const carriers = new Set(Array.from(live.runtime.chips.values(), ({ settings }) => settings.carrierId));
      for (const { accumulator, members } of live.world.assemblies) {
        if (!accumulator.hasImpulse) continue;
        const body = members.reduce((a, b) => (b.settings.mass > a.settings.mass && !carriers.has(a.id) ? b : a));
        for (const key of LOADS) {
          const load = toTriple(pendingLoad(body, key === "appliedTorque"));
          const rounding = 1e-9 * Math.max(...load.map(Math.abs), 1);
          for (const [axis, value] of load.entries())
            if (Math.abs(value) > rounding) axes.add(`${body.name}.${key}.${"xyz"[axis]}`);
        }
      }
      live.stepWorld();
    }
  });
  return [...axes].sort();
}
