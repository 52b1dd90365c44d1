import { realpathSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { codeOf } from "../../runtime/inspect/index";
import { MAX_SCRIPT_BYTES, normaliseText } from "../../runtime/text/index";
import { readTextFile } from "../files/input-files";
import { pathFrom } from "../files/paths";
import type { ClientSource } from "./arguments";
import type { OpenedProgram } from "./open-program";

/** Undefined if the file cannot be read. */
function textAt(path: string): string | undefined {
  try {
    return normaliseText(readTextFile(path, MAX_SCRIPT_BYTES));
  } catch {
    return undefined;
  }
}

function withoutLinks(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** Translates between the client's sources and the names that the runtime gives to scripts. */
export class Sources {
  usesUris = false;
  /** The scripts that have no identical file on disk. A source reference is an index here, plus 1. */
  readonly #served: { readonly file: string; readonly text: string }[] = [];
  /** The path by which the client last named each script. */
  readonly #clientPaths = new Map<string, string>();

  /** The runtime's name for a source. Undefined if the source has neither a path nor a known reference. */
  fileOf(source: ClientSource, { folder, readsDisk, sim }: OpenedProgram): string | undefined {
    if (source.sourceReference) return this.#served[source.sourceReference - 1]?.file;
    if (!source.path) return undefined;
    const path = source.path.startsWith("file://") ? fileURLToPath(source.path) : source.path;
    const loaded = codeOf(sim).flatMap(({ sources }) => Object.entries(sources));
    const real = withoutLinks(isAbsolute(path) ? path : join(folder, path));
    const text = readsDisk ? undefined : textAt(real);
    // A recording need not lie beside its scripts, so a file also matches by its name and text.
    const [match] =
      loaded.find(([name]) => withoutLinks(join(folder, name)) === real) ??
      loaded.find(([name, running]) => basename(name) === basename(path) && running === text) ??
      [];
    const file = match ?? pathFrom(withoutLinks(folder), real);
    if (isAbsolute(path)) this.#clientPaths.set(file, path);
    return file;
  }

  /** The file on disk if it has the running text. Otherwise a reference, with which the client requests that text. */
  sourceOf(file: string, text: string | undefined, { folder }: OpenedProgram): DebugProtocol.Source {
    const name = basename(file);
    const path = [this.#clientPaths.get(file), join(folder, file)].find(
      (each) => each !== undefined && (text === undefined || textAt(each) === text),
    );
    if (path !== undefined) return { name, path: this.usesUris ? pathToFileURL(path).href : path };
    const known = this.#served.findIndex((each) => each.file === file && each.text === text) + 1;
    const sourceReference = known || this.#served.push({ file, text: text as string });
    return { name, sourceReference, origin: "the text that the chip loaded" };
  }

  textOf(sourceReference: number): string | undefined {
    return this.#served[sourceReference - 1]?.text;
  }
}
