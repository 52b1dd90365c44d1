/** Compares the game's API with the one that a save was made with. */
import { signaturesOf } from "../api/schema";
import type { FunctionTable } from "../chip/host-functions";

/** The name of each function, method and event, and its types. Prices and descriptions are left out. */
export type ApiOutline = readonly (readonly [name: string, types: string])[];

const MAX_NAMES_LISTED = 8;

export const outlineOf = ({ signatures, api: { schema } }: FunctionTable): [string, string][] =>
  [
    ...Array.from(signatures, ([name, { params, returns }]) => [name, ["function", params, returns]]),
    ...Array.from(signaturesOf(schema), ([name, { kind, params, returns }]) => [name, [kind, params, returns]]),
    ...Object.entries(schema.events).map(([name, { fields }]) => [`event ${name}`, fields]),
  ].map(([name, types]) => [name as string, JSON.stringify(types)]);

function listNames(outline: ApiOutline): string {
  const names = outline.slice(0, MAX_NAMES_LISTED).map(([name]) => name.slice(0, 200));
  return names.join(", ") + (outline.length > names.length ? ` and ${outline.length - names.length} more` : "");
}

/** `warnings` describe the differences that can break a script. An addition cannot. */
export function compareApis(saved: ApiOutline, given: ApiOutline): { isSame: boolean; warnings: string[] } {
  const types = new Map(given);
  const missing = saved.filter(([name]) => !types.has(name));
  const changed = saved.filter(([name, before]) => (types.get(name) ?? before) !== before);
  const warnings: string[] = [];
  if (missing.length)
    warnings.push(
      `The save was made with an API that had ${listNames(missing)}. A chip that uses what is now missing faults.`,
    );
  if (changed.length) warnings.push(`The types of ${listNames(changed)} have changed since the save was made.`);
  return { isSame: warnings.length === 0 && saved.length === given.length, warnings };
}
