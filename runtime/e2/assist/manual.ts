import { Library } from "../linker";
import { DIRECTIVES } from "../syntax/directives";
import type { Manual } from "../types";
import { eventHeads } from "./events";

export type ManualEntry = Omit<Manual, "names">;

/** Everything that a script can name, by family. The language's own parts come first. */
export function e2Manual(): ManualEntry[] {
  const byFamily = Library.shared.manuals.toSorted((p, q) => Number(p.family > q.family) - Number(p.family < q.family));
  return [
    ...Array.from(DIRECTIVES, ([name, help]) => ({ family: "directives", signatures: [`@${name}`], help })),
    ...Array.from(eventHeads().values(), ({ head, help }) => ({
      family: "events",
      signatures: [`event ${head}`],
      help,
    })),
    ...byFamily.map(({ family, signatures, help }) => ({ family, signatures, help })),
  ];
}
