/** E2's language server: the capabilities, and the handler of each message. */
import type { Readable, Writable } from "node:stream";
import {
  type ClientCapabilities,
  DidChangeWatchedFilesNotification,
  DidChangeWorkspaceFoldersNotification,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { version } from "../../package.json";
import { completion, hover, signatureHelp } from "./assistance";
import { connect } from "./connection";
import { DiagnosticPublisher } from "./diagnostics";
import { editsWithin, formattingEdits } from "./formatting";
import { definition, highlights, prepareRename, references, rename } from "./navigation";
import { documentSymbols, semanticTokens, TOKEN_LEGEND } from "./symbols";
import { type ProjectFile, Workspace } from "./workspace";

const WATCHED_FILES = "**/*.{e2,txt,scene.json,scene.jsonc}";

const capabilitiesFor = (client: ClientCapabilities): ServerCapabilities => ({
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [":", "@"] },
  hoverProvider: true,
  signatureHelpProvider: { triggerCharacters: ["(", ","] },
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  renameProvider: client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: TOKEN_LEGEND, full: true },
  documentFormattingProvider: true,
  documentRangeFormattingProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
});

const urisOf = (folders: readonly { uri: string }[]): string[] => folders.map(({ uri }) => uri);

/** Serves one client. `onExit` receives the exit code when the client sends `exit`, or closes the input. */
export function serve(input: Readable, output: Writable, onExit: (code: number) => void): void {
  const connection = connect(input, output, onExit);
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace();
  const diagnostics = new DiagnosticPublisher(connection, workspace);
  let client: ClientCapabilities = {};

  function refreshAll(): void {
    workspace.refresh();
    diagnostics.schedule();
  }

  /** Not every client reports changes on the disk, so a small project is compared with the disk whenever it is used. */
  function upToDate(uri: string): ProjectFile | undefined {
    const file = workspace.find(uri);
    if (file?.project.refresh({ onlyIfSmall: true })) diagnostics.schedule();
    return file;
  }

  /** A request about a document that is not an E2 script has the result `null`. */
  const inFile =
    <Params extends { textDocument: TextDocumentIdentifier }, Result>(
      answer: (file: ProjectFile, params: Params) => Result,
    ) =>
    (params: Params): Result | null => {
      const file = upToDate(params.textDocument.uri);
      return file ? answer(file, params) : null;
    };

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    workspace.changeFolders(workspaceFolders?.length ? urisOf(workspaceFolders) : rootUri ? [rootUri] : []);
    return { capabilities: capabilitiesFor(client), serverInfo: { name: "tickchip", version } };
  });
  connection.onInitialized(async () => {
    // The library installs its own handler during `initialize`, which this one replaces.
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) => {
      workspace.changeFolders(urisOf(event.added), urisOf(event.removed));
      diagnostics.schedule();
    });
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    const watchers = [{ globPattern: WATCHED_FILES }];
    await connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
  });
  connection.onShutdown(() => diagnostics.flush());
  connection.onExit(() => diagnostics.flush());

  connection.onDidChangeWatchedFiles(refreshAll);
  documents.onDidOpen(refreshAll);
  documents.onDidSave(refreshAll);
  documents.onDidChangeContent(({ document }) => {
    workspace.open(document);
    upToDate(document.uri);
    diagnostics.schedule(document.uri);
  });
  documents.onDidClose(({ document }) => {
    workspace.close(document.uri);
    workspace.refresh();
    diagnostics.clear(document.uri);
  });

  connection.onCompletion(inFile((file, params) => completion(file, params, client)));
  connection.onHover(inFile((file, { position }) => hover(file, position)));
  connection.onSignatureHelp(inFile((file, { position }) => signatureHelp(file, position, client)));
  connection.onDefinition(inFile((file, { position }) => definition(file, position)));
  connection.onReferences(
    inFile((file, { position, context }) => references(file, position, context?.includeDeclaration ?? true)),
  );
  connection.onDocumentHighlight(inFile((file, { position }) => highlights(file, position)));
  connection.onPrepareRename(inFile((file, { position }) => prepareRename(file, position)));
  connection.onRenameRequest(inFile((file, { position, newName }) => rename(file, position, newName)));
  connection.onDocumentSymbol(inFile((file) => documentSymbols(file, client)));
  connection.languages.semanticTokens.on(inFile(semanticTokens));
  connection.onDocumentFormatting(inFile((file, { options }) => formattingEdits(file, options)));
  connection.onDocumentRangeFormatting(
    inFile((file, { options, range }) => editsWithin(formattingEdits(file, options), range)),
  );

  documents.listen(connection);
  connection.listen();
}
