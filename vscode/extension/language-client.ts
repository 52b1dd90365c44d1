import { type ExtensionContext, languages, Range, type TextDocument, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { isTxtName, withoutPlainText } from "../../runtime/languages/e2/index";
import { tickchipCommand } from "./command-line";

const SEARCHED_LINES = new Range(0, 0, 1000, 0);

/** The game saves its scripts as `.txt` files. */
const isScriptInTxtFile = (document: TextDocument): boolean =>
  document.languageId === "plaintext" &&
  isTxtName(document.fileName) &&
  withoutPlainText(["script.txt"], () => document.getText(SEARCHED_LINES)).length > 0;

/** Starts the language server when the first E2 document is opened. */
export function registerLanguageClient(context: ExtensionContext): LanguageClient {
  const client = new LanguageClient("tickchip", "Tickchip", tickchipCommand(context, "lsp"), {
    documentSelector: [{ language: "e2" }],
  });
  let isStarted = false;
  /** A change of language opens the document again. A user who goes back to plain text must not be overruled. */
  const seenAsE2 = new Set<string>();

  async function onOpen(document: TextDocument): Promise<void> {
    const { languageId, uri } = document;
    if (languageId === "e2") {
      seenAsE2.add(uri.toString());
      if (isStarted) return;
      isStarted = true;
      await client.start();
    } else if (!seenAsE2.has(uri.toString()) && isScriptInTxtFile(document))
      await languages.setTextDocumentLanguage(document, "e2");
  }

  function onClose({ uri }: TextDocument): void {
    // A change of language also closes the document, but the document is open again by the time this timer fires.
    setTimeout(() => {
      if (!workspace.textDocuments.some((each) => each.uri.toString() === uri.toString()))
        seenAsE2.delete(uri.toString());
    });
  }

  context.subscriptions.push(workspace.onDidOpenTextDocument(onOpen), workspace.onDidCloseTextDocument(onClose));
  for (const document of workspace.textDocuments) onOpen(document);
  return client;
}
