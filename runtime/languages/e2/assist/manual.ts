import { Library } from "../compiler/linker";
import type { Manual } from "../compiler/types";
import { DIRECTIVES } from "../syntax/directives";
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
