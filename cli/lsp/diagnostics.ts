import { type Connection, type Diagnostic, DiagnosticSeverity, DiagnosticTag } from "vscode-languageserver";
import { toRange } from "./positions";
import type { ProjectFile, Workspace } from "./workspace";

/** Milliseconds from a change to its check, in which the client's next change or request can arrive. */
const CHECK_DELAY = 20;

const SEVERITIES = { error: DiagnosticSeverity.Error, warning: DiagnosticSeverity.Warning };
const TAGS = { unnecessary: DiagnosticTag.Unnecessary, deprecated: DiagnosticTag.Deprecated };

const diagnosticsOf = (file: ProjectFile): Diagnostic[] =>
  file.project.service.diagnostics(file.path).map((each) => ({
    range: toRange(file, each),
    severity: SEVERITIES[each.severity],
    source: "tickchip",
    message: each.message,
    tags: each.tag && [TAGS[each.tag]],
  }));

/**
 * Publishes the diagnostics of the open documents. A change to one file can affect both the files that include it and
 * the files that it includes, so every open document is checked again.
 */
export class DiagnosticPublisher {
  /** The URIs that are still to be checked, in order. */
  #queue: string[] = [];
  /** The last diagnostics of each document, as JSON. An edit removes the entry, so each version gets an answer. */
  readonly #published = new Map<string, string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
  ) {}

  /** The `edited` document is checked first. */
  schedule(edited?: string): void {
    if (edited !== undefined) this.#published.delete(edited);
    this.#queue = this.workspace.openUris.sort((a, b) => Number(b === edited) - Number(a === edited));
    this.#checkAfter(CHECK_DELAY);
  }

  /** Call this after the workspace has closed the document. */
  clear(uri: string): void {
    this.#published.delete(uri);
    this.connection.sendDiagnostics({ uri, diagnostics: [] });
    this.schedule();
  }

  flush(): void {
    clearTimeout(this.#timer);
    for (const uri of this.#queue.splice(0)) this.#check(uri);
  }

  /** Checks one document at a time, so that a request never waits for more than one check. */
  #checkAfter(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const uri = this.#queue.shift();
      if (uri === undefined) return;
      this.#check(uri);
      this.#checkAfter(0);
    }, delay);
  }

  #check(uri: string): void {
    try {
      const file = this.workspace.find(uri) as ProjectFile;
      const diagnostics = diagnosticsOf(file);
      const json = JSON.stringify(diagnostics);
      if (this.#published.get(uri) === json) return;
      this.#published.set(uri, json);
      this.connection.sendDiagnostics({ uri, version: file.project.documentAt(file.path)?.version, diagnostics });
    } catch (error) {
      this.connection.console.error(`Cannot check ${uri}: ${(error as Error).stack}`);
    }
  }
}
