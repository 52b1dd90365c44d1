import { join } from "node:path";
import { expect } from "vitest";
import { execute, project } from "./cli";

/** Runs a command that must exit with 0, and returns its standard output. */
export async function succeed(cwd, command, ...args) {
  const { code, stdout, stderr } = await execute(cwd, command, args);
  expect(code, `${command} ${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

/** Packs the built package into a new folder outside the checkout, and returns the tarball's path. */
export async function pack() {
  const folder = project();
  const output = await succeed(".", "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", folder);
  return join(folder, output.trim().split("\n").at(-1));
}
