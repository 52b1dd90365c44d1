/** Undo and redo for the Build panel. A step is merged with whatever the user has typed in the files since. */
import { signal } from "@preact/signals";
import { diff3Merge } from "node-diff3";
import { InputError } from "../../runtime/text/index";
import type { Files } from "../project/project";
import type { ProjectEdit } from "./refactor/project-edits";

const MAX_STEPS = 200;

/** The maximum number of lines, or words, in a merged text. A merge takes quadratic time. */
const MAX_MERGED = 5000;

export type Direction = "undo" | "redo";

/** The text of each changed file before and after a step. Undefined means that the file does not exist. */
export type UndoStep = readonly { readonly path: string; readonly before?: string; readonly after?: string }[];

const LINES = /(?<=\n)/;
const WORDS = /\b|(?<=\W)(?=\W)/;

/**
 * A three-way merge that applies the change from `from` to `to` to `current`. It merges by lines, and then by words
 * within conflicting lines. Undefined if a conflict remains.
 */
function merge(current: string, from: string, to: string, separator = LINES): string | undefined {
  const [ours, base, theirs] = [current, from, to].map((text) => text.split(separator));
  if (Math.max(ours.length, base.length, theirs.length) > MAX_MERGED) return undefined;
  const pieces = diff3Merge(ours, base, theirs).map(({ ok, conflict }) => {
    if (!conflict) return ok?.join("");
    return separator === WORDS
      ? undefined
      : merge(conflict.a.join(""), conflict.o.join(""), conflict.b.join(""), WORDS);
  });
  return pieces.includes(undefined) ? undefined : pieces.join("");
}

/** Throws `InputError` if the user has edited text that the step changed. */
export function planUndoOrRedo(step: UndoStep, direction: Direction, current: Files): ProjectEdit {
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
      files[path] = merge(now, from, to);
      if (files[path] === undefined)
        throw new InputError(`${path} has been edited where this step changed it. Undo that edit first.`);
    }
  }
  return { files, summary: direction === "undo" ? "Undone" : "Redone", details };
}

/** The undo and redo stacks of one scene. */
export class UndoStack {
  readonly #stacks = signal<Readonly<Record<Direction, readonly UndoStep[]>>>({ undo: [], redo: [] });

  next(direction: Direction): UndoStep | undefined {
    return this.#stacks.value[direction].at(-1);
  }

  push(step: UndoStep): void {
    this.#stacks.value = { undo: [...this.#stacks.value.undo, step].slice(-MAX_STEPS), redo: [] };
  }

  /** Moves the next step in this direction to the other stack. */
  advance(direction: Direction): void {
    const { undo, redo } = this.#stacks.value;
    this.#stacks.value =
      direction === "undo"
        ? { undo: undo.slice(0, -1), redo: [...redo, ...undo.slice(-1)] }
        : { undo: [...undo, ...redo.slice(-1)], redo: redo.slice(0, -1) };
  }
}
