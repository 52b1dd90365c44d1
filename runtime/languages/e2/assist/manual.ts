import type { ApiSchema } from "../../../protocol/index";
import { helpOf, libraryManuals, withHelp } from "../analysis/manuals";
import { API_FAMILY } from "../compiler/api";
import { Library } from "../compiler/linker";
import { formatOverload, overloadOf } from "../compiler/signatures";
import type { Manual } from "../compiler/types";
import { DIRECTIVES } from "../syntax/directives";
import { eventHeaders } from "./events";

export type ManualEntry = Omit<Manual, "noEffect" | "forbidden">;

/**
 * The reference entries of all directives, events and library functions. The game's functions come first. The
 * library's entries come last, sorted by family.
 */
export function e2Manual(api?: ApiSchema): ManualEntry[] {
  const library = Library.withApi(api);
  const declared = library.api.declared.map((each) => withHelp(overloadOf(library, [each])));
  const byFamily = Object.values(libraryManuals()).toSorted(
    (p, q) => Number(p.family > q.family) - Number(p.family < q.family),
  );
  return [
    ...declared.map((each) => ({ family: API_FAMILY, signatures: [formatOverload(each)], help: each.help })),
    ...Array.from(DIRECTIVES, ([name, help]) => ({ family: "directives", signatures: [`@${name}`], help })),
    ...Array.from(eventHeaders(library).values(), ({ header, help }) => ({
      family: "events",
      signatures: [`event ${header}`],
      help,
    })),
    ...byFamily.map((each) => ({ family: each.family, signatures: each.signatures, help: helpOf(each) })),
  ];
}
