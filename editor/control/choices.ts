import type { Signal } from "@preact/signals";

/** The user's choices in the Control panel. Numbers are kept as typed, and a key that is absent takes its default. */
export interface Choices {
  readonly at?: string;
  readonly loop?: string;
  readonly inputs?: readonly string[];
  readonly states?: readonly string[];
  /** By signal. */
  readonly weights?: Readonly<Record<string, string>>;
  readonly chip?: string;
  readonly language?: "ts" | "e2";
}

const isText = (value: unknown): boolean => typeof value === "string";
const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

const IS_VALID: Record<keyof Choices, (value: unknown) => boolean> = {
  at: isText,
  loop: isText,
  inputs: isTextList,
  states: isTextList,
  weights: (value) => value instanceof Object && isTextList(Object.values(value)),
  chip: isText,
  language: (value) => value === "ts" || value === "e2",
};

/** Leaves out whatever has the wrong type, since the choices come from the browser's storage. */
export const choicesIn = (stored: Signal<Choices>): Choices =>
  Object.fromEntries(
    Object.entries(stored.value ?? {}).filter(
      ([key, value]) => Object.hasOwn(IS_VALID, key) && IS_VALID[key as keyof Choices](value),
    ),
  );

/** NaN unless the text is a finite number. Undefined if it is blank. */
export function typedNumber(text = ""): number | undefined {
  if (text.trim() === "") return undefined;
  const value = Number(text.replace("−", "-"));
  return Number.isFinite(value) ? value : Number.NaN;
}
