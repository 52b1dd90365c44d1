import { appendFileSync, cpSync, existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { project, startEditor } from "../support/cli";
import { blocksIn } from "../support/manual";
import { pack, succeed } from "../support/package";
import { expectNear } from "../support/simulation";
import { openViteApp } from "../support/vite-app";

const SLOW = { timeout: 900_000 };
const EXAMPLE_OUTPUT =
  'blueChip was refused: The body "red" has another owner\nblueChip stopped at line 2: fuel\nred is at 150.0\n';

/** The sum is (2 + 5) · 3 in both languages. */
const CHIPS_RESULT = ["exact", "21", "21", "fuel"];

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

test("installed from a tarball, the command, the types, the example and tickchip/chips all work", SLOW, async () => {
  const folder = await installAndFly(await pack());

  // Each of these commands loads a part of the package that the others do not.
  const installed = (...args) => succeed(folder, process.execPath, "node_modules/tickchip/dist/cli.js", ...args);
  await installed("init", "mine");
  await installed("tune", "mine/hover.scene.json", "--runs", "2", "--jobs", "1");
  const e2 = "node_modules/tickchip/scripts/e2-hover/e2-hover.scene.json";
  expect(await installed("run", e2, "--chart", "--plot", "e2.svg")).toContain("expectations: 3 passed");

  cpSync(join(folder, "node_modules/tickchip/docs/embedding-example"), folder, { recursive: true });
  expect(await succeed(folder, process.execPath, "node.js")).toBe(EXAMPLE_OUTPUT);
  cpSync("test/package/chips-program", join(folder, "chips"), { recursive: true });
  expect(JSON.parse(await succeed(folder, process.execPath, "chips/node.js"))).toEqual(CHIPS_RESULT);
  appendFileSync(join(folder, "index.html"), '<script type="module" src="./chips/page.js"></script>');
  const page = await openViteApp(folder);
  await expect.poll(() => page.innerText("#output")).toBe(EXAMPLE_OUTPUT);
  await expect.poll(() => page.evaluate(() => window.results)).toEqual({ page: CHIPS_RESULT, worker: CHIPS_RESULT });
  expect(page.problems).toEqual([]);

  const compile = (flags) =>
    succeed(
      folder,
      process.execPath,
      resolve("node_modules/typescript/bin/tsc"),
      ...`--noEmit --strict --skipDefaultLibCheck --target es2022 ${flags}`.split(" "),
    );
  for (const name of ["use", "api", "entries"])
    cpSync(`test/package/typed-${name}.ts`, join(folder, `typed-${name}.ts`));
  // A server has no DOM, and need not install the optional peer.
  expect(existsSync(join(folder, "node_modules/@dimforge"))).toBe(false);
  await compile("--module nodenext --lib es2022 typed-use.ts typed-api.ts");
  symlinkSync(resolve("node_modules/@dimforge"), join(folder, "node_modules/@dimforge"), "junction");
  // A game maker pastes the manual's first example into a TypeScript project.
  writeFileSync(join(folder, "manual.ts"), blocksIn("docs/embedding.md", "js")[0]);
  await compile("--module preserve --lib esnext,dom typed-use.ts typed-api.ts typed-entries.ts manual.ts");
});

test("installed from a git URL, the package builds itself and the command works", SLOW, async () => {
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
