/** What the user does to a running world, in a form that can be done again. */
import { type Fault, SceneError, type Simulation } from "../../runtime/index";
import { controlsOf, ownerOf, pointOn } from "../../runtime/inspect/index";
import type { Input, Triple } from "../../runtime/simulation/index";
import { InputError } from "../../runtime/text/index";
import type { Files } from "../project/project";

type Untimed<T> = T extends unknown ? Omit<T, "tick"> : never;

export type Command =
  | Untimed<Input>
  /** The point is local, so that in another run the physgun still takes hold of the body, wherever that is by then. */
  | { readonly do: "grab"; readonly body: string; readonly local: Triple }
  /** From here on, the world stands for this text of the scene. */
  | { readonly do: "scene"; readonly text: string };

/** A comparison repeats the disturbances, and replaces the edits. */
export type Action = Command & { readonly tick: number; readonly kind: "disturbance" | "edit" };

/** The physgun's joint. */
export const HAND = "editor_physgun";

/** The files that a simulation reads. Whoever holds this decides what they are at each moment. */
export class Disk {
  /** The text that was last given for each path. */
  readonly given = new Map<string, string>();

  constructor(public files: Files) {}

  readonly read = Object.assign(
    (path: string): string | undefined => {
      if (!Object.hasOwn(this.files, path)) return undefined;
      this.given.set(path, this.files[path]);
      return this.files[path];
    },
    { list: (): string[] => Object.keys(this.files) },
  );
}

export const movesHand = (deed: Command): boolean =>
  deed.do === "grab" ||
  (deed.do === "set" && ownerOf(deed.signal) === HAND) ||
  (deed.do === "remove" && deed.name === HAND) ||
  (deed.do === "add" && typeof deed.contents === "object" && HAND in Object(deed.contents.joints));

/** A recording does not say which of its inputs were edits, so this tells by what each one changes. */
export function recordedAction(sim: Simulation, input: Input): Action {
  const isEdit =
    input.do === "set"
      ? controlsOf(sim, ownerOf(input.signal)).some(({ signal, kind }) => signal === input.signal && kind === "param")
      : input.do !== "push" && !movesHand(input);
  return { ...input, kind: isEdit ? "edit" : "disturbance" };
}

export const isRefusal = (error: unknown): error is Error => error instanceof InputError || error instanceof SceneError;

/** It gives the fault of a reload that fails, and throws what the simulation refuses. */
export function perform(sim: Simulation, disk: Disk, deed: Command): Fault | undefined {
  if ("files" in deed) disk.files = deed.files;
  if (deed.do === "set") sim.set(deed.signal, deed.value);
  else if (deed.do === "push") sim.push(deed.body, deed.push);
  else if (deed.do === "add") sim.add(deed.contents);
  else if (deed.do === "remove") sim.remove(deed.name);
  else if (deed.do === "grab")
    sim.add({ joints: { [HAND]: { type: "physgun", a: deed.body, at: pointOn(sim, deed.body, deed.local) } } });
  else if (deed.do === "reload") {
    const result = sim.reload(deed.chip, deed.source);
    return result.ok ? undefined : result.fault;
  }
  return undefined;
}
