import type { ExtensionContext } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { registerDebugger } from "./debugging";
import { registerLanguageClient } from "./language-client";

let client: LanguageClient | undefined;

export function activate(context: ExtensionContext): void {
  client = registerLanguageClient(context);
  registerDebugger(context);
}

export const deactivate = (): Promise<void> | undefined => client?.dispose();
