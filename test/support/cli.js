import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

const CLI = resolve("dist/cli.js");

/** Creates a folder with these files, and removes it when the test ends. Objects are written as JSON. */
export function project(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tickchip-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const raw = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(folder, name), raw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

export const execute = (cwd, command, args) =>
  new Promise((done) => {
    execFile(command, args, { cwd, maxBuffer: 1 << 28 }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

export const tickchip = (cwd, ...args) => execute(cwd, process.execPath, [CLI, ...args]);

/** Starts a command that runs until the test ends. The result's `output` collects its standard output. */
export function start(cwd, args, cli = CLI) {
  const child = spawn(process.execPath, [cli, ...args], { cwd });
  onTestFinished(() => child.kill("SIGKILL"));
  const running = { child, output: "", exit: once(child, "close") };
  child.stdout.on("data", (chunk) => {
    running.output += chunk;
  });
  return running;
}

/** Starts `tickchip edit`, and returns its address. */
export async function startEditor(cwd, args = [], cli = CLI) {
  const { child } = start(cwd, ["edit", ...args, "--no-open", "--port", "0"], cli);
  return String((await once(child.stdout, "data"))[0]).trim();
}
