import { readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, start, tickchip } from "../support/cli";
import { expectNear, T } from "../support/simulation";

const HOVER = `const b = body(), height = input("Height", 100); // é
onTick(() => b.applyForce(vec(0, 0, (gravity() + 40 * (height.value - b.pos().z) - 13 * b.vel().z) * b.mass() / tickRate())));
`;
const sceneFor = (script, more) => ({
  version: 1,
  seconds: 3,
  bodies: { base: { sphere: 5, pos: [0, 0, 5] } },
  chips: { pilot: { script, on: "base" } },
  ...more,
});

async function report(folder, ...args) {
  const { code, stdout } = await tickchip(folder, "run", ...args, "--json");
  return { code, ...JSON.parse(stdout) };
}

test("a script runs in the default scene for ten seconds, and the summary is short", async () => {
  const { code, stdout } = await tickchip(
    project({ "a.ts": `${HOVER}onTick(() => print("\\u001b[2Jline"));` }),
    "run",
    "a.ts",
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^a\.ts: 666 ticks, 10\.01 s, hash \w{16}\nphysics: 1 awake, 0 contacts, [\d.]+ ms a tick\nbody base: pos \(0, 0, 100\)/,
  );
  expect(stdout.split("\n").length).toBeLessThan(20);
  expect(stdout).toContain("| \\u001b[2Jline");
});

test("--json escapes the control characters that JSON allows, and parses to the same text", async () => {
  const text = "\u009b2J\\\u202eline";
  const folder = project({ "a.ts": `print(${JSON.stringify(text)});` });
  const { stdout } = await tickchip(folder, "run", "a.ts", "--ticks", "0", "--json");
  expect(stdout).not.toMatch(/[\u009b\u202e]/);
  expect(JSON.parse(stdout).chips.chip.log).toEqual([text]);
});

test("--set sets inputs, and --seconds and --ticks set the duration", async () => {
  const folder = project({ "a.ts": `${HOVER}input("V", vec()); input("S", "");` });
  const run = await report(
    folder,
    "a.ts",
    "--seconds",
    "4",
    "--set",
    "chip.Height=200",
    "--set",
    "chip.V=1,-2,3",
    "--set",
    "chip.S=a=b",
  );
  expect(run).toMatchObject({ code: 0, ticks: Math.ceil(4 * T), signals: { "chip.V.y": -2, "chip.S": "a=b" } });
  expectNear(run.signals["base.pos.z"], 200, 0.01);
  expect(await report(folder, "a.ts", "--ticks", "0")).toMatchObject({
    ticks: 0,
    time: 0,
    signals: { "base.mass": 100 },
  });
});

test.each([
  ["\nlet = ;", "syntax"],
  ["\nonTick(() => null.x);", "error"],
])("a faulted chip gives exit code 1, and the JSON is still printed: %j", async (source, kind) => {
  const run = await report(project({ "a.ts": source }), "a.ts");
  expect(run).toMatchObject({
    code: 1,
    ticks: 666,
    chips: { chip: { status: "faulted", fault: { kind, file: "a.ts", line: 2 } } },
  });
});

test("--csv has a row for each tick, and text cannot become a formula", async () => {
  const folder = project({ "a.ts": `output("S", '=1+1,"x"'); output("N", -5);` });
  await tickchip(folder, "run", "a.ts", "--ticks", "2", "--csv", "out.csv");
  const [header, ...rows] = readFileSync(join(folder, "out.csv"), "utf8").trim().split("\n");
  expect(rows).toHaveLength(3);
  expect(rows[2]).toContain(`,"'=1+1,""x""",-5,`);
  const value = (name) => Number(rows[2].split(",")[header.split(",").indexOf(name)]);
  expectNear([value("tick"), value("time"), value("base.vel.z")], [2, 2 / T, -1200 / T], 1e-3);
});

test("--record writes a file that replays to the same hash without the project", async () => {
  const [folder, elsewhere] = [
    project({ "a.ts": `${HOVER}onTick(() => b.applyTorque(vec(Math.random() * 999)));` }),
    project(),
  ];
  const first = await report(
    folder,
    "a.ts",
    "--ticks",
    "99",
    "--set",
    "chip.Height=70",
    "--record",
    join(elsewhere, "run.json"),
  );
  expect(await report(elsewhere, "run.json")).toMatchObject({ code: 0, ticks: 99, hash: first.hash });
  const path = join(elsewhere, "run.json");
  writeFileSync(path, readFileSync(path, "utf8").replace(":70", ":71"));
  expect((await report(elsewhere, "run.json")).code).toBe(1);
});

const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16 LE", (text) => utf16(`\uFEFF${text}`)],
  ["UTF-16 BE", (text) => utf16(`\uFEFF${text}`).swap16()],
  ["UTF-16 with no BOM", utf16],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
])("files in %s, under paths with spaces and accents, are read correctly", async (_, encode) => {
  const folder = project({
    "mon dossier é/ma scène.scene.json": encode(JSON.stringify(sceneFor("sous dossier\\vol é.ts"), null, 2)),
    "mon dossier é/sous dossier/vol é.ts": encode(`${HOVER}print("é");`),
  });
  const run = await report(folder, "mon dossier é/ma scène.scene.json");
  expect(run).toMatchObject({ code: 0, chips: { pilot: { log: ["é"] } } });
  expectNear(run.signals["base.pos.z"], 100, 0.01);
});

test.each([
  [["run", "typo.scene.json"], /^typo\.scene\.json:3:3: .*Did you mean "seconds"/],
  [["run", "lost.scene.json"], /^lost\.scene\.json:\d+:\d+: .*no file "b\.ts"\. Did you mean "a\.ts"/],
  [["run", "nothing.ts"], /^nothing\.ts: there is no such file/],
  [["run", "."], /^\.: it is a folder\. Name a file in it: lost\.scene\.json, typo\.scene\.json$/m],
  [["tune", "scripts"], /^scripts: it is a folder\. Name a file in it: scripts.c\.e2$/m],
  [["edit", "car.txt", "--no-open"], /^car\.txt: this is a dupe\. Convert it/],
  [["run", "notes.md"], /expected a scene/],
  [["run", "big.ts"], /big\.ts.*limit of 1 MB/],
  [["run", "a.ts", "--ticks", "1.5"], /whole number/],
  [["run", "a.ts", "--ticks", "1", "--seconds", "1"], /cannot be used with/],
  [["run", "a.ts", "--set", "chip.Hieght=1"], /Did you mean "Height"/],
  [["run", "a.ts", "--set", "chip.Height"], /SIGNAL=VALUE/],
  [["run", "a.ts", "--csv", "./a.ts"], /will not overwrite it/],
  [["run", "a.ts", "--csv", "no/such.csv"], /no\/such\.csv: there is no such/],
  [["edit", "nowhere"], /nowhere: there is no such/],
  [["runn"], /Did you mean run/],
])("%j gives exit code 2 and a message, with no stack trace", async (args, message) => {
  const folder = project({
    "a.ts": HOVER,
    "big.ts": " ".repeat(1_100_000),
    "notes.md": "hello",
    "car.txt": "AD2F\x05\n",
    "scripts/c.e2": "",
    "typo.scene.json": { version: 1, second: 1 },
    "lost.scene.json": sceneFor("b.ts"),
  });
  const { code, stderr } = await tickchip(folder, ...args);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(readFileSync(join(folder, "a.ts"), "utf8")).toBe(HOVER);
});

test("check says that a dupe must be imported, and does not read it as E2", async () => {
  const { code, stdout } = await tickchip(project({ "car.txt": "AD2F\x05\n" }), "check", "car.txt");
  expect([code, stdout]).toEqual([
    2,
    expect.stringMatching(/^car\.txt.* this is a dupe\. .*\n1 file checked, 1 problem/),
  ]);
});

test.each([
  ["../secret", /outside the project/],
  ["./link", /link that leads out/],
  ["./door/secret", /link that leads out/],
])("import %j cannot leave the folder", async (specifier, message) => {
  const folder = project({ "secret.ts": 'print("leaked");', "inner/a.ts": `import "${specifier}";` });
  symlinkSync(join(folder, "secret.ts"), join(folder, "inner/link.ts"));
  symlinkSync(folder, join(folder, "inner/door"));
  expect((await report(folder, "inner/a.ts")).chips.chip).toMatchObject({
    log: [],
    fault: { message: expect.stringMatching(message) },
  });
});

test("--watch reloads a saved import, keeps state, survives a bad save, and stops on Ctrl+C", async () => {
  const folder = project({
    "a.ts": 'import { name } from "./name"; const s = persist({ loads: 0 }); print(name, ++s.loads);',
    "name.ts": 'export const name = "first";',
  });
  const running = start(folder, ["run", "a.ts", "--watch"]);
  const waitFor = (text) => expect.poll(() => running.output).toContain(text);
  await waitFor("chip: first 1");
  writeFileSync(join(folder, "name.ts"), "export const name = ;");
  await waitFor("not reloaded: name.ts:1:");
  writeFileSync(join(folder, "draft"), 'export const name = "second";');
  renameSync(join(folder, "draft"), join(folder, "name.ts"));
  await waitFor("chip: second 2");
  running.child.kill("SIGINT");
  expect((await running.exit)[0]).toBe(0);
  expect(running.output).toContain("chip chip: running");
});
