import type { ApiSchema } from "../../../protocol/index";
import type { FileReader } from "../../../text/files";
import { hoverAt, signaturesAt } from "./calls";
import { completionsAt } from "./completion";
import { diagnose } from "./diagnostics";
import { type ProgramFile, programFileOf } from "./program-file";
import type * as results from "./results";

export interface E2Project {
  /** The project's E2 files and scenes, relative to its folder and with `/`. Scenes are never read. */
  readonly paths: readonly string[];
  readonly read: FileReader;
  /** The game's API, if the scripts run in a game that has one. */
  readonly api?: ApiSchema;
}

/** E2's language service for one state of a project. Create a new service after any file has changed. */
export class E2Service {
  constructor(private readonly project: E2Project) {}

  /** An error in an included file is also reported at the `#include` that leads to it. */
  diagnostics(path: string): results.Diagnostic[] {
    return diagnose(this.#programFile(path)).map(({ line, column, severity, message }) => ({
      file: path,
      start: { line, column },
      end: { line, column: column + 1 },
      severity,
      message,
    }));
  }

  /** Every completion that is valid at a position. The caller filters them by the typed prefix. */
  completions(path: string, position: results.Position): results.Completion[] {
    return completionsAt(this.#programFile(path), position);
  }

  signatureHelp(path: string, position: results.Position): results.SignatureHelp | undefined {
    return signaturesAt(this.#programFile(path), position);
  }

  hover(path: string, position: results.Position): results.Hover[] {
    return hoverAt(this.#programFile(path), position);
  }

  definition(_path: string, _position: results.Position): results.FileRange[] {
    return [];
  }

  references(_path: string, _position: results.Position): results.Reference[] {
    return [];
  }

  /** The name that a rename at this position would replace. */
  prepareRename(_path: string, _position: results.Position): (results.Range & { name: string }) | results.Refusal {
    return { refusal: "There is no name to rename here" };
  }

  rename(_path: string, _position: results.Position, _name: string): { edits: results.TextEdit[] } | results.Refusal {
    return { refusal: "There is no name to rename here" };
  }

  symbols(_path: string): results.DocumentSymbol[] {
    return [];
  }

  /** In source order. */
  semanticTokens(_path: string): results.SemanticToken[] {
    return [];
  }

  #programFile(path: string): ProgramFile {
    const { paths, read, api } = this.project;
    return programFileOf(new Map([...paths, path].map((each) => [each, read(each) ?? ""])), path, api);
  }
}
