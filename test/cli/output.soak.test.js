import { existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { execute, project, start, tickchip } from "../support/cli";

const SCENE = {
  version: 1,
  world: { gravity: 0, ground: false },
  bodies: { base: { box: [8, 8, 8], mass: 50 } },
  chips: { chip: { source: `print(1); // ${"long ".repeat(400)}` } },
  expect: Array.from({ length: 20 }, () => ({ signal: "base.mass", near: 50, within: 1 })),
};

/** `$T` in the line is the command. */
const shell = (folder, line) =>
  execute(folder, "bash", ["-o", "pipefail", "-c", `T="${process.execPath} ${resolve("dist/cli.js")}"; ${line}`]);

// A limit of 1 KB on a file's size makes a write fail half way, as a full disk does.
const WITH_SIZE_LIMIT = "trap '' XFSZ; ulimit -f 1;";

const RUN_OUTPUTS = ["--record", "--csv", "--plot", "--save"].map((flag) => `run a.scene.json ${flag}`);

test.each([...RUN_OUTPUTS, "test . --junit"])(
  "a failed %s keeps the earlier file, and gives one line and exit code 2",
  async (command) => {
    const folder = project({ "a.scene.json": SCENE, out: "earlier" });
    const { code, stderr } = await shell(folder, `${WITH_SIZE_LIMIT} $T ${command} out`);
    expect([code, stderr]).toEqual([2, "out: the file would exceed the system's size limit\n"]);
    expect([readdirSync(folder), readFileSync(join(folder, "out"), "utf8")]).toEqual([
      ["a.scene.json", "out"],
      "earlier",
    ]);
  },
);

test("a failed init leaves no partial file that the next init would keep", async () => {
  const folder = project();
  expect((await shell(folder, `${WITH_SIZE_LIMIT} $T init`)).code).toBe(2);
  await tickchip(folder, "init");
  const fresh = project();
  await tickchip(fresh, "init");
  const sizes = (root) => readdirSync(root).map((name) => [name, statSync(join(root, name)).size]);
  expect(sizes(folder)).toEqual(sizes(fresh));
});

test.runIf(existsSync("/dev/full")).each([
  ["run a.scene.json --csv /dev/full", "/dev/full"],
  ["run a.scene.json --csv - >/dev/full", "standard output"],
  ["run a.scene.json --json >/dev/full", "standard output"],
  ["test . >/dev/full", "standard output"],
  ["--help >/dev/full", "standard output"],
])("%s reports the full disk in one line, with exit code 2", async (command, name) => {
  const { code, stderr } = await shell(project({ "a.scene.json": SCENE }), `$T ${command}`);
  expect([code, stderr]).toEqual([2, `${name}: the disk is full\n`]);
});

test.each(["--csv - --seconds 1e7", "--csv /dev/stdout --seconds 1e7", "--csv - --watch"])(
  "a closed pipe ends run %s quietly",
  async (flags) => {
    const result = await shell(
      project({ "a.scene.json": SCENE }),
      `$T run a.scene.json ${flags} --columns base.mass | head -1`,
    );
    expect([result.code, result.stdout, result.stderr.replace(/^(Watching|\[).*\n/gm, "")]).toEqual([
      0,
      "tick,time,base.mass\n",
      "",
    ]);
  },
);

test("a closed pipe does not cut a recording short", async () => {
  const folder = project({ "a.scene.json": SCENE });
  await shell(folder, "$T run a.scene.json --csv - --ticks 3000 --record r.json | head -1");
  expect(JSON.parse(readFileSync(join(folder, "r.json"), "utf8")).ticks).toBe(3000);
});

test("Ctrl+C keeps the earlier CSV, and leaves no temporary file", async () => {
  const folder = project({ "a.scene.json": SCENE, "out.csv": "earlier" });
  const { child, exit } = start(folder, ["run", "a.scene.json", "--csv", "out.csv", "--seconds", "1e7"]);
  await expect.poll(() => readdirSync(folder).some((name) => statSync(join(folder, name)).size > 50_000)).toBe(true);
  child.kill("SIGINT");
  expect(await exit).toEqual([null, "SIGINT"]);
  expect([readdirSync(folder).length, readFileSync(join(folder, "out.csv"), "utf8")]).toEqual([2, "earlier"]);
});

test("an output that is a symbolic link is written to the link's target", async () => {
  const folder = project({ "a.scene.json": SCENE });
  symlinkSync("target.csv", join(folder, "link.csv"));
  await tickchip(folder, "run", "a.scene.json", "--csv", "link.csv", "--ticks", "0", "--columns", "base.mass");
  expect([
    lstatSync(join(folder, "link.csv")).isSymbolicLink(),
    readFileSync(join(folder, "target.csv"), "utf8"),
  ]).toEqual([true, "tick,time,base.mass\n0,0,50\n"]);
});

test("--csv - puts only the chosen columns on standard output, and the summary on standard error", async () => {
  const folder = project({ "a.scene.json": SCENE });
  const flags = ["--csv", "-", "--ticks", "0", "--columns", "time,base.asleep", "--columns", "base.pos"];
  const { stdout, stderr } = await tickchip(folder, "run", "a.scene.json", ...flags);
  expect(stdout).toBe("tick,time,base.asleep,base.pos.x,base.pos.y,base.pos.z\n0,0,0,0,0,0\n");
  expect([stderr, readdirSync(folder)]).toEqual([expect.stringContaining("a.scene.json"), ["a.scene.json"]]);
});

test.each([
  ["--csv out.csv --columns base.poss", /no signal "base\.poss"\. Did you mean "base\.pos"/],
  ["--columns base.pos", /--csv, which is missing/],
  ["--csv - --json", /cannot both/],
])("run %s is refused, and writes nothing", async (flags, message) => {
  const folder = project({ "a.scene.json": SCENE });
  const { code, stderr } = await tickchip(folder, "run", "a.scene.json", ...flags.split(" "));
  expect([code, stderr, readdirSync(folder)]).toEqual([2, expect.stringMatching(message), ["a.scene.json"]]);
});
