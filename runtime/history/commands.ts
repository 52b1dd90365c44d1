/** Changes to a running simulation, in a form that can be repeated. */
import { toWorld } from "../../engine/math/pose";
import type { Triple } from "../../engine/math/value-schemas";
import { fromTriple, toTriple } from "../../engine/math/vec3";
import type { Fault } from "../sandbox/fault";
import type { Input } from "../simulation/recording";
import type { Simulation } from "../simulation/simulation";
import { InputError, SceneError } from "../text/errors";
import type { TrackedFiles } from "./tracked-files";

type WithoutTick<T> = T extends unknown ? Omit<T, "tick"> : never;

export type Command =
  | WithoutTick<Input>
  /** Adds a physgun joint. The point is in the body's frame, so a replay grabs the body wherever it is by then. */
  | { readonly do: "grab"; readonly joint: string; readonly body: string; readonly local: Triple }
  /** Marks the tick from which the world matches this text of the scene and its prefabs. The simulation does not change. */
  | { readonly do: "scene"; readonly text: string; readonly prefabs?: Readonly<Record<string, string>> };

/**
 * A disturbance acts on the system under test: a push, a drag, a key or an input's value. An edit changes that system:
 * its code, a param or the scene. A comparison replays the disturbances of the earlier run, and replaces its edits.
 */
export type CommandKind = "disturbance" | "edit";

export type TimedCommand = Command & { readonly tick: number; readonly kind: CommandKind };

export const isDisturbance = ({ kind }: TimedCommand): boolean => kind === "disturbance";

/** Whether the simulation threw this error to reject a command. */
export const isRejection = (error: unknown): error is Error =>
  error instanceof InputError || error instanceof SceneError;

/** Undefined if there is no such body. */
function worldPoint(sim: Simulation, name: string, local: Triple): Triple | undefined {
  const body = sim.bodies().find((each) => each.name === name);
  if (!body) return undefined;
  const [w, x, y, z] = body.quat;
  return toTriple(toWorld({ pos: fromTriple(body.pos), rot: { w, x, y, z } }, fromTriple(local)));
}

/** `sim` must read its files from `files`. Returns the fault of a failed reload, and throws for a rejected command. */
export function applyCommand(sim: Simulation, files: TrackedFiles, command: Command): Fault | undefined {
  if ("files" in command) files.current = command.files;
  if (command.do === "set") sim.set(command.signal, command.value);
  else if (command.do === "push") sim.push(command.body, command.push);
  else if (command.do === "add") sim.add(command.contents);
  else if (command.do === "remove") sim.remove(command.name);
  else if (command.do === "emit") sim.emit(command.chip, command.event, command.fields);
  else if (command.do === "pause") sim.pause(command.chip);
  else if (command.do === "resume") sim.resume(command.chip);
  else if (command.do === "setQuota") sim.setQuota(command.chip, command.quota);
  else if (command.do === "grab") {
    const { joint, body, local } = command;
    sim.add({ joints: { [joint]: { type: "physgun", a: body, at: worldPoint(sim, body, local) } } });
  } else if (command.do === "reload") {
    const result = sim.reload(command.chip, command.source);
    return result.ok ? undefined : result.fault;
  }
  return undefined;
}
