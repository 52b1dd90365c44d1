import { once } from "node:events";
import { statSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import open from "open";
import { createEditorServer } from "../edit/editor-server";
import { ProjectFolder } from "../edit/project-folder";
import { refuseSave } from "../files/save-file";
import { refuseImportable } from "../loading/wrong-file";
import { describeSystemError, UsageError, withFileErrors } from "../terminal/exit";
import { print, printError } from "../terminal/output";

const DEFAULT_PORT = 6656;

async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    throw new UsageError(`port ${port}: ${describeSystemError(error)}`);
  }
}

function projectAt(path: string): ProjectFolder {
  refuseSave(path);
  refuseImportable(path);
  return withFileErrors(path, () => statSync(path).isDirectory())
    ? new ProjectFolder(path)
    : new ProjectFolder(dirname(path), basename(path));
}

export async function edit(
  path: string | undefined,
  options: { port?: number; open: boolean },
  packageRoot: URL,
): Promise<void> {
  const project = path === undefined ? undefined : projectAt(path);
  project?.read();
  const server = createEditorServer(project, fileURLToPath(new URL("dist/editor", packageRoot)));
  const address = `http://127.0.0.1:${await listen(server, options.port)}/`;
  print(address);
  printError("The editor is running at that address. Ctrl+C stops it.");
  if (!options.open) return;
  const reportNoBrowser = (): void => printError("No browser could be started; open the address yourself.");
  await open(address).then((browser) => browser.on("error", reportNoBrowser), reportNoBrowser);
}
