import { basename, dirname, relative, sep } from "node:path";
import {
  commands,
  DebugAdapterExecutable,
  type DebugConfiguration,
  debug,
  type ExtensionContext,
  type Uri,
  window,
  workspace,
} from "vscode";
import { tickchipCommand } from "./command-line";

const TYPE = "tickchip";

/** The scenes in the workspace whose text has the script's path, in quotation marks. */
async function scenesUsing(script: Uri): Promise<Uri[]> {
  const found: Uri[] = [];
  for (const scene of await workspace.findFiles("**/*.scene.{json,jsonc}", "**/node_modules/**")) {
    const path = relative(dirname(scene.fsPath), script.fsPath).replaceAll(sep, "/");
    if (path.startsWith("../")) continue;
    const text = (await workspace.openTextDocument(scene)).getText();
    if (text.includes(`"${path}"`) || text.includes(`"./${path}"`)) found.push(scene);
  }
  return found;
}

/** A script runs in the scene that uses it, if there is one. Undefined if the user dismisses the choice of scenes. */
async function programFor(file: Uri): Promise<Uri | undefined> {
  const scenes = /\.jsonc?$/i.test(file.path) ? [] : await scenesUsing(file);
  if (scenes.length < 2) return scenes[0] ?? file;
  const items = scenes.map((scene) => ({ label: workspace.asRelativePath(scene), scene }));
  items.sort((a, b) => a.label.localeCompare(b.label));
  return (await window.showQuickPick(items, { title: `Choose a scene for ${basename(file.fsPath)}` }))?.scene;
}

async function configurationFor(file = window.activeTextEditor?.document.uri): Promise<DebugConfiguration | undefined> {
  if (file?.scheme !== "file") {
    window.showErrorMessage("To debug with Tickchip, open a scene, a recording or a script that is saved in a file.");
    return undefined;
  }
  const program = (await programFor(file))?.fsPath;
  if (program === undefined) return undefined;
  const cwd = workspace.getWorkspaceFolder(file)?.uri.fsPath ?? dirname(program);
  return { type: TYPE, request: "launch", name: basename(program), program, cwd };
}

export function registerDebugger(context: ExtensionContext): void {
  const { command, args, options } = tickchipCommand(context, "dap");
  context.subscriptions.push(
    debug.registerDebugAdapterDescriptorFactory(TYPE, {
      createDebugAdapterDescriptor: ({ workspaceFolder }) =>
        new DebugAdapterExecutable(command, args, { ...options, cwd: workspaceFolder?.uri.fsPath }),
    }),
    debug.registerDebugConfigurationProvider(TYPE, {
      async resolveDebugConfiguration(folder, configuration) {
        if (configuration.request) return { cwd: folder?.uri.fsPath, ...configuration };
        // Without a launch.json, F5 gives a configuration that has at most `noDebug`.
        const defaults = await configurationFor();
        return defaults && { ...configuration, ...defaults };
      },
    }),
    commands.registerCommand("tickchip.debug", async (file?: Uri) => {
      const configuration = await configurationFor(file);
      if (configuration) await debug.startDebugging(undefined, configuration);
    }),
  );
}
