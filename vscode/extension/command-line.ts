import type { ExtensionContext } from "vscode";

/** Runs the extension's copy of `tickchip` on VS Code's own Node, so that the user needs to install neither. */
export const tickchipCommand = (context: ExtensionContext, subcommand: "lsp" | "dap") => ({
  command: process.execPath,
  args: [context.asAbsolutePath("dist/cli.js"), subcommand],
  options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
});
