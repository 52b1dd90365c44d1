/** The help text of the library's functions. The compiler does not import it, so `tickchip/chips` does not contain it. */
import { E2_MANUALS } from "../../../generated/e2-manuals";
import { API_FAMILY } from "../compiler/api";
import type { LibraryOverload, Overload } from "../compiler/signatures";
import type { Definition, Manual } from "../compiler/types";

export interface DocumentedOverload extends Overload {
  readonly help: string;
}

let parsed: Readonly<Record<string, Manual>> | undefined;

/** By the name of the declaration. */
export function libraryManuals(): Readonly<Record<string, Manual>> {
  parsed ??= JSON.parse(E2_MANUALS) as Record<string, Manual>;
  return parsed;
}

export const manualOf = ({ declaration, api }: Definition): Manual =>
  api ? { help: api.help, family: API_FAMILY, signatures: [] } : libraryManuals()[declaration];

/** The text that the reference and the editors show for a function. */
export const helpOf = ({ help, noEffect, forbidden }: Manual): string =>
  forbidden ? `Forbidden in Tickchip. ${help}` : noEffect ? `No effect in Tickchip. ${help}` : help;

export const withHelp = (overload: LibraryOverload): DocumentedOverload => ({
  ...overload,
  help: helpOf(manualOf(overload.definition)),
});
