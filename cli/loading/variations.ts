/** The flags that repeat a scene with varied settings, for `test` and `tune`. */
import { basename } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { MAX_VARIATIONS, type Variation, type VariedSettings, variationsOf } from "../../runtime/lab/index";
import { defaultScene } from "../../runtime/scene/index";
import { isSceneName, isScriptName, MAX_SCENE_BYTES } from "../../runtime/text/index";
import { refuseSave } from "../files/save-file";
import { readTextFile } from "../files/text-file";
import { NUMBER, numberIn } from "../terminal/arguments";
import { withFileErrors } from "../terminal/exit";

type ValueList = VariedSettings[string];

export interface VariationOptions {
  readonly seeds?: number;
  readonly tickrates?: ValueList;
  readonly vary?: VariedSettings;
}

/** Parses `a,b,c`, or `from:to:count` for evenly spaced numbers. */
function parseValueList(text: string): ValueList {
  const range = text.split(":");
  if (range.length === 1) {
    const words = text.split(",").map((word) => word.trim());
    if (words.includes("")) throw new InvalidArgumentError("A value is missing.");
    return words.map((word) => (NUMBER.test(word) ? Number(word) : word === "true" || (word !== "false" && word)));
  }
  const [from, to, count] = range.map(Number);
  if (
    range.length !== 3 ||
    !range.every((word) => NUMBER.test(word)) ||
    !Number.isInteger(count) ||
    count < 2 ||
    count > MAX_VARIATIONS
  )
    throw new InvalidArgumentError(
      `A range is FROM:TO:COUNT, such as 50:200:4, with a count from 2 to ${MAX_VARIATIONS}.`,
    );
  return Array.from({ length: count }, (_, i) => Number((from + ((to - from) * i) / (count - 1)).toPrecision(12)));
}

function addVaried(text: string, previous: VariedSettings = {}): VariedSettings {
  const at = text.indexOf("=");
  if (at < 1)
    throw new InvalidArgumentError("Expected SETTING=VALUES, such as base.mass=50,100 or base.mass=50:200:4.");
  return { ...previous, [text.slice(0, at).trim()]: parseValueList(text.slice(at + 1)) };
}

export const withVariationFlags = (command: Command): Command =>
  command
    .option("--seeds <n>", "repeat each scene with the seeds 1 to n", numberIn(1, MAX_VARIATIONS, "whole number"))
    .option("--tickrates <list>", "repeat each scene at these tick rates, such as 33,66,100", parseValueList)
    .option(
      "--vary <setting=values>",
      "vary a setting over a list, or a range FROM:TO:COUNT; may be repeated",
      addVaried,
    );

/**
 * The variations of a file to simulate. A recording, or a script with nothing to vary, has one `undefined` entry, which
 * means the unmodified file.
 */
export function variationsFor(file: string, { seeds, tickrates, vary }: VariationOptions): (Variation | undefined)[] {
  refuseSave(file);
  const overrides = {
    ...(seeds && { "world.seed": Array.from({ length: seeds }, (_, i) => i + 1) }),
    ...(tickrates && { "world.tickrate": tickrates }),
    ...vary,
  };
  if (!isSceneName(file) && Object.keys(overrides).length === 0) return [undefined];
  const text = isScriptName(file)
    ? JSON.stringify(defaultScene(basename(file)))
    : withFileErrors(file, () => readTextFile(file, MAX_SCENE_BYTES));
  return variationsOf(text, file, overrides);
}
