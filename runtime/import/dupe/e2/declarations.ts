/** The ports and lasting variables that a chip's directives declare. */
import { IDENTIFIER } from "../../../../engine/math/value-schemas";
import { VARIABLE_DIRECTIVES } from "../../../languages/e2/syntax/directives";
import { preprocess } from "../../../languages/e2/syntax/preprocess";
import { Limit } from "../../../protocol/index";
import type { DevicePorts } from "../../../scene/device-types";
import type { ChipSources } from "./sources";

type TypesByName = Map<string, string>;

export interface Declarations extends Record<(typeof VARIABLE_DIRECTIVES)[number], TypesByName> {
  /** Under `@strict`, every global keeps its value. */
  strict: boolean;
}

function declaredIf(texts: readonly string[], isDefined: boolean): Declarations {
  const found: Declarations = { inputs: new Map(), outputs: new Map(), persist: new Map(), strict: false };
  for (const text of texts) {
    // The compiler reports a script's errors when the scene loads.
    const { directives } = preprocess(
      "",
      text.replace(/\r\n?/g, "\n"),
      () => isDefined,
      () => {},
    );
    found.strict ||= directives.strict;
    for (const list of VARIABLE_DIRECTIVES)
      for (const [name, { type }] of directives[list]) found[list].set(name, type);
  }
  return found;
}

/** A port in an `#ifdef` branch is left out, because a wire to a missing port would stop the scene from loading. */
export function declarationsOf({ main, includes }: ChipSources): Declarations {
  const texts = [main, ...includes.values()];
  const found = declaredIf(texts, true);
  if (!texts.some((text) => /#ifn?def/.test(text))) return found;
  const otherwise = declaredIf(texts, false);
  for (const list of ["inputs", "outputs"] as const)
    for (const [name, type] of found[list]) if (otherwise[list].get(name) !== type) found[list].delete(name);
  return found;
}

function portOf(type: string): DevicePorts["inputs"][string] {
  if (type === "number" || type === "vector" || type === "angle" || type === "string") return { type };
  return type === "entity" ? { type: "body" } : { type: "string", encodes: type };
}

/** Follows the compiler, which renames an output that is also an input, and makes no port past the limit. */
export function portsOf({ inputs, outputs }: Declarations): DevicePorts {
  const renamed = new Map<string, string>();
  for (const name of outputs.keys()) {
    let signal = name;
    while (inputs.has(name) && (inputs.has(signal) || outputs.has(signal))) signal += "_out";
    renamed.set(name, signal);
  }
  const kept = [
    ...Array.from(inputs, ([name, type]) => ({ name, type, isInput: true })),
    ...Array.from(outputs, ([name, type]) => ({ name: renamed.get(name) as string, type, isInput: false })),
  ]
    .filter(({ name }) => IDENTIFIER.test(name))
    .slice(0, Limit.Ports);
  const side = (isInput: boolean): DevicePorts["inputs"] =>
    Object.fromEntries(kept.filter((port) => port.isInput === isInput).map(({ name, type }) => [name, portOf(type)]));
  return { inputs: side(true), outputs: side(false), aliases: { output: renamed } };
}
