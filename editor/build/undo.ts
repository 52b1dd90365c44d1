/** Build's steps, and how to take one back or make it again in files that the user may have typed in since. */
import { signal } from "@preact/signals";
import { diff3Merge } from "node-diff3";
import { InputError } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type { Plan } from "./refactor/project-edits";

const MAX_STEPS = 200;

/** A merge takes time by the product of its texts' lengths. This is the most lines, or words, in each. */
const MAX_MERGED = 5000;

export type Direction = "undo" | "redo";

/** Each touched file's text before and after, by its path from the scene's folder. Undefined is no file. */
export type Step = readonly { readonly path: string; readonly before?: string; readonly after?: string }[];

const LINES = /(?<=\n)/;
const WORDS = /\b|(?<=\W)(?=\W)/;

/** `current` with the change from `from` to `to`: by lines, and by words within the lines that both have changed. */
function merged(current: string, from: string, to: string, separator = LINES): string | undefined {
  const [ours, base, theirs] = [current, from, to].map((text) => text.split(separator));
  if (Math.max(ours.length, base.length, theirs.length) > MAX_MERGED) return undefined;
  const pieces = diff3Merge(ours, base, theirs).map(({ ok, conflict }) => {
    if (!conflict) return ok?.join("");
    return separator === WORDS
      ? undefined
      : merged(conflict.a.join(""), conflict.o.join(""), conflict.b.join(""), WORDS);
  });
  return pieces.includes(undefined) ? undefined : pieces.join("");
}

/** Throws `InputError` if the user has typed over what the step changed. */
export function planReplay(step: Step, direction: Direction, current: Files): Plan {
  const files: Record<string, string | undefined> = {};
  const details: string[] = [];
  for (const { path, before, after } of step) {
    const [from, to] = direction === "undo" ? [after, before] : [before, after];
    const now: string | undefined = current[path];
    if (now === to) continue;
    if (now === from) {
      files[path] = to;
      if (to === undefined) details.push(`${path} was removed`);
    } else if (now === undefined) details.push(`${path} is no longer there`);
    else if (from === undefined || to === undefined) details.push(`${path} stays, since you have edited it`);
    else {
      files[path] = merged(now, from, to);
      if (files[path] === undefined)
        throw new InputError(`${path} has been edited where this step changed it. Take that edit back first.`);
    }
  }
  return { files, summary: direction === "undo" ? "Undone" : "Redone", details };
}

/** One scene's steps. */
export class History {
  readonly #stacks = signal<Readonly<Record<Direction, readonly Step[]>>>({ undo: [], redo: [] });

  next(direction: Direction): Step | undefined {
    return this.#stacks.value[direction].at(-1);
  }

  push(step: Step): void {
    this.#stacks.value = { undo: [...this.#stacks.value.undo, step].slice(-MAX_STEPS), redo: [] };
  }

  /** The next step in this direction has been replayed. */
  advance(direction: Direction): void {
    const { undo, redo } = this.#stacks.value;
    this.#stacks.value =
      direction === "undo"
        ? { undo: undo.slice(0, -1), redo: [...redo, ...undo.slice(-1)] }
        : { undo: [...undo, ...redo.slice(-1)], redo: redo.slice(0, -1) };
  }
}
