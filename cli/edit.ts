import { once } from "node:events";
import { statSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import open from "open";
import { createEditorServer } from "./editor-server";
import { reasonFor, UsageError, withFile } from "./exit";
import { ProjectFolder } from "./project-folder";
import { complain, say } from "./terminal";

const USUAL_PORT = 6656;
const FIRST_EXAMPLE = "hover/hover.scene.json";

async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await once(server.listen(port ?? USUAL_PORT, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    throw new UsageError(`port ${port}: ${reasonFor(error)}`);
  }
}

function projectAt(path: string | undefined, packageRoot: URL): ProjectFolder {
  if (path === undefined) {
    return new ProjectFolder(fileURLToPath(new URL("scripts", packageRoot)), { first: FIRST_EXAMPLE, writable: false });
  }
  if (withFile(path, () => statSync(path).isDirectory())) return new ProjectFolder(path, { writable: true });
  return new ProjectFolder(dirname(path), { first: basename(path), writable: true });
}

export async function edit(
  path: string | undefined,
  options: { port?: number; open: boolean },
  packageRoot: URL,
): Promise<void> {
  const project = projectAt(path, packageRoot);
  project.read();
  const server = createEditorServer(project, fileURLToPath(new URL("dist/editor", packageRoot)));
  const address = `http://127.0.0.1:${await listen(server, options.port)}/`;
  say(address);
  complain("The editor is running at that address. Ctrl+C stops it.");
  if (!options.open) return;
  const unopened = (): void => complain("No browser could be started; open the address yourself.");
  await open(address).then((browser) => browser.on("error", unopened), unopened);
}
