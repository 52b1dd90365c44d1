import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { execute, project, startEditor } from "../support/cli";
import { expectNear } from "../support/simulation";
import { IS_SOAK } from "../support/soak";
import { openViteApp } from "../support/vite-app";

const SLOW = { timeout: 900_000 };
const EXAMPLE_OUTPUT =
  'blueChip was refused: The body "red" has another owner\nblueChip stopped at line 2: fuel\nred is at 150.0\n';

async function succeed(cwd, command, ...args) {
  const { code, stdout, stderr } = await execute(cwd, command, args);
  expect(code, `${command} ${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

/** Installs the package into a new project, and runs the command there. */
async function installAndFly(specifier) {
  const folder = project({
    "package.json": { type: "module" },
    "fly.ts":
      "onTick(() => body().applyForce(vec(0, 0, (600 + 40 * (80 - body().pos().z) - 13 * body().vel().z) * 100 / tickRate())));",
  });
  await succeed(folder, "npm", "install", "--prefer-offline", specifier);
  const { signals } = JSON.parse(await succeed(folder, "npx", "--no", "--", "tickchip", "run", "fly.ts", "--json"));
  expectNear(signals["base.pos.z"], 80, 0.01);
  await succeed(folder, "npx", "--no", "--", "tickchip", "check", "fly.ts");

  const address = await startEditor(folder, [], join(folder, "node_modules/.bin/tickchip"));
  const script = /src="\.\/(assets\/[^"]+)"/.exec(await (await fetch(address)).text())[1];
  expect((await fetch(address + script)).status).toBe(200);
  expect(await (await fetch(address)).text()).toContain('content="browser"');
  return folder;
}

test("installed from a tarball, the command, the types and the embedding example all work", SLOW, async () => {
  const destination = project();
  const packed = await succeed(".", "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", destination);
  const folder = await installAndFly(join(destination, packed.trim().split("\n").at(-1)));

  // Each of these commands loads a part of the package that the others do not.
  const installed = (...args) => succeed(folder, process.execPath, "node_modules/tickchip/dist/cli.js", ...args);
  await installed("init", "mine");
  await installed("tune", "mine/hover.scene.json", "--runs", "2", "--jobs", "1");
  const e2 = "node_modules/tickchip/scripts/e2-hover/e2-hover.scene.json";
  expect(await installed("run", e2, "--chart", "--plot", "e2.svg")).toContain("expectations: 3 passed");

  cpSync(join(folder, "node_modules/tickchip/docs/embedding-example"), folder, { recursive: true });
  expect(await succeed(folder, process.execPath, "node.js")).toBe(EXAMPLE_OUTPUT);
  const page = await openViteApp(folder);
  await expect.poll(() => page.innerText("#output")).toBe(EXAMPLE_OUTPUT);
  expect(page.problems).toEqual([]);

  cpSync("test/package/typed-use.ts", join(folder, "typed-use.ts"));
  for (const module of ["nodenext", "preserve"]) {
    await succeed(
      folder,
      process.execPath,
      resolve("node_modules/typescript/bin/tsc"),
      ...`--noEmit --strict --target es2022 --module ${module} typed-use.ts`.split(" "),
    );
  }
});

test.runIf(IS_SOAK)("installed from a git URL, the package builds itself and the command works", SLOW, async () => {
  const repository = project();
  const tracked = await succeed(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of tracked.split("\0").filter((name) => existsSync(name))) cpSync(file, join(repository, file));
  await succeed(repository, "git", "init", "-q");
  await succeed(repository, "git", "add", ".");
  await succeed(
    repository,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "-qm",
    "Copy",
  );
  await installAndFly(`git+${pathToFileURL(repository)}`);
});
