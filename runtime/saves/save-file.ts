/** Writes and reads a whole save, and chooses the layer to resume from. */
import type { z } from "zod";
import type { FunctionTable } from "../chip/host-functions";
import { BUILD_HASH } from "../generated/build-hash";
import { InputError, SceneError } from "../text/errors";
import { JsonDocument } from "../text/json-document";
import { checkVersion, validate } from "../text/validate";
import { compareApis, outlineOf } from "./api-changes";
import { decompress, pack, type Section, type SectionName, unpack } from "./container";
import { type Constants, decodeExact, encodeExact } from "./exact-codec";
import { decodePortable, encodePortable } from "./portable-json";
import { type CommonLayer, SAVE_KINDS, SAVE_VERSION, type SaveKind, type WrittenCommonLayer } from "./schema";

/** The layer of a save that a run has continued from. */
export type Resumed = "exact" | "portable";

export interface ResumeOptions {
  /**
   * Allows the exact layer, with which the run goes on bit for bit. A forged exact layer can read and change every chip
   * in the thread, so set this only for a save that no stranger could have written.
   */
  readonly trusted?: boolean;
  /** The save's name in error messages. */
  readonly name?: string;
}

/** Throws `RangeError` if the save would exceed a limit. */
export const writeSave = (portable: WrittenCommonLayer, exact: object, constants: Constants): Uint8Array =>
  pack({ portable: encodePortable(portable), ...encodeExact(exact, constants) });

/** Checks a portable layer against the schema of its kind. Throws `SceneError`. */
export function checkPortable<Layer>(document: JsonDocument, kind: SaveKind, schema: z.ZodType<Layer>): Layer {
  checkVersion(document, "save", SAVE_VERSION);
  const found = (document.value as CommonLayer).kind;
  if (found !== kind && typeof found === "string" && Object.hasOwn(SAVE_KINDS, found))
    document.fail([], `This is the save of a ${SAVE_KINDS[found]}. Open it with ${SAVE_KINDS[found]}.resume.`);
  return validate(document, schema);
}

function toBytes(content: unknown): Uint8Array {
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  throw new InputError(
    `Expected the bytes that save() returned, as a Uint8Array${typeof content === "string" ? ", not text" : ""}.`,
  );
}

/** A save whose checksum has been checked. The exact layer is not decompressed until `readExact`. */
export class SaveFile {
  /** The portable layer, which `checkPortable` has yet to check. */
  readonly document: JsonDocument;
  readonly #sections: Record<SectionName, Section>;
  readonly #isTrusted: boolean;

  /** Throws `SceneError`. */
  constructor(content: unknown, { name = "save", trusted = false }: ResumeOptions) {
    if (typeof trusted !== "boolean") throw new TypeError('The option "trusted" is true or false.');
    const blame = new JsonDocument(name, undefined, 0);
    this.#isTrusted = trusted;
    this.#sections = blame.withLocation([], () => unpack(toBytes(content)));
    const value = blame.withLocation([], () => decodePortable(decompress(this.#sections.portable)));
    // A document would parse a string as JSON text.
    this.document = new JsonDocument(name, typeof value === "string" ? null : value, 0);
  }

  /** `obstacle` is the caller's own reason, if any, that the exact layer cannot be used. */
  chooseLayer(
    layer: CommonLayer,
    functions: FunctionTable,
    obstacle?: string,
  ): { resumed: Resumed; warnings: string[] } {
    const { isSame, warnings } = compareApis(layer.api, outlineOf(functions));
    if (!this.#isTrusted) return { resumed: "portable", warnings };
    const reason =
      layer.build !== BUILD_HASH
        ? "another build of Tickchip made the save"
        : isSame
          ? obstacle
          : "the API has changed";
    if (reason === undefined) return { resumed: "exact", warnings };
    return {
      resumed: "portable",
      warnings: [...warnings, `The chips have restarted as after a hot reload, because ${reason}.`],
    };
  }

  /** The same save without its exact layer, which is what a stranger may be given to run. */
  withoutExactLayer(): Uint8Array {
    const empty = new Uint8Array(0);
    return pack({ portable: decompress(this.#sections.portable), exact: empty, binary: empty });
  }

  /** Decodes the exact layer, and gives it to `load`. Throws `SceneError` if either step fails. */
  readExact<State>(constants: Constants, load: (state: State) => void): void {
    const { exact, binary } = this.#sections;
    try {
      load(decodeExact({ exact: decompress(exact), binary: decompress(binary) }, constants) as State);
    } catch (error) {
      const cause = String((error as Error).message).replace(/\.$/, "");
      const message = `The save's exact layer is invalid (${cause}). Its portable layer may still open without "trusted".`;
      throw new SceneError([{ file: this.document.file, message }]);
    }
  }
}
