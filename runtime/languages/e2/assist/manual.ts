import { Library } from "../compiler/linker";
import type { Manual } from "../compiler/types";
import { DIRECTIVES } from "../syntax/directives";
import { eventHeaders } from "./events";

export type ManualEntry = Omit<Manual, "names">;

/**
 * The reference entries of all directives, events and library functions. The library's entries come last, sorted by
 * family.
 */
export function e2Manual(): ManualEntry[] {
  const byFamily = Library.shared.manuals.toSorted((p, q) => Number(p.family > q.family) - Number(p.family < q.family));
  return [
    ...Array.from(DIRECTIVES, ([name, help]) => ({ family: "directives", signatures: [`@${name}`], help })),
    ...Array.from(eventHeaders().values(), ({ header, help }) => ({
      family: "events",
      signatures: [`event ${header}`],
      help,
    })),
    ...byFamily.map(({ family, signatures, help }) => ({ family, signatures, help })),
  ];
}
