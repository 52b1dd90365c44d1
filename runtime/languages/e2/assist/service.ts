import { completionsAt } from "./completion";
import { diagnoseFile } from "./diagnostics";
import { hoverAt } from "./hover";
import { type E2Project, ProjectScripts } from "./project-scripts";
import { definitionsAt, referencesAt } from "./references";
import { prepareRenameAt, renameAt } from "./rename";
import type * as results from "./results";
import { semanticTokensOf } from "./semantic-tokens";
import { signatureHelpAt } from "./signature-help";
import { symbolsOf } from "./symbols";

/**
 * E2's language service for one state of a project. The service analyses each script once, so create a new service after
 * any file has changed. A path that is asked about need not be in the project's `paths`.
 */
export class E2Service {
  readonly #scripts: ProjectScripts;

  constructor(project: E2Project) {
    this.#scripts = new ProjectScripts(project);
  }

  /** Errors come before warnings. An error in an included file is also reported at the `#include` that leads to it. */
  diagnostics(path: string): results.Diagnostic[] {
    return diagnoseFile(this.#scripts.largestWith(path));
  }

  /** Every completion that is valid at a position. The caller filters them by the typed prefix. */
  completions(path: string, position: results.Position): results.Completion[] {
    return completionsAt(this.#scripts.largestWith(path), position);
  }

  signatureHelp(path: string, position: results.Position): results.SignatureHelp | undefined {
    return signatureHelpAt(this.#scripts.largestWith(path), position);
  }

  hover(path: string, position: results.Position): results.Hover[] {
    return hoverAt(this.#scripts.largestWith(path), position);
  }

  /** For an `#include`, the result is the start of the included file. */
  definition(path: string, position: results.Position): results.FileRange[] {
    return definitionsAt(this.#scripts.largestWith(path), position);
  }

  /** Searches every script that shares a file in which the name appears. */
  references(path: string, position: results.Position): results.Reference[] {
    return [...referencesAt(this.#scripts, path, position).references];
  }

  /** The name that a rename at this position would replace. */
  prepareRename(path: string, position: results.Position): (results.Range & { name: string }) | results.Refusal {
    return prepareRenameAt(this.#scripts.largestWith(path), position);
  }

  /** Refuses a rename that could change what a script does. */
  rename(path: string, position: results.Position, name: string): { edits: results.TextEdit[] } | results.Refusal {
    return renameAt(this.#scripts, path, position, name);
  }

  symbols(path: string): results.DocumentSymbol[] {
    return symbolsOf(this.#scripts.largestWith(path));
  }

  /** In source order. */
  semanticTokens(path: string): results.SemanticToken[] {
    return semanticTokensOf(this.#scripts.largestWith(path));
  }
}
