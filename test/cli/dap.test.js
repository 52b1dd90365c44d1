import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { dap } from "../../cli/commands/dap";
import { frame, MessageReader } from "../../cli/terminal/framing";
import { toFragment } from "../../editor/transfer/share-link";
import { Simulation } from "../../runtime/index";
import { project } from "../support/cli";
import { connectClient, SUMMER } from "../support/dap";

function serve(files = SUMMER) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = dap(input, output);
  onTestFinished(() => {
    input.end();
    return served;
  });
  return Object.assign(connectClient(project(files), input, output), { input, responses: output });
}

async function simulate(set) {
  const sim = await Simulation.create(SUMMER["a.scene.json"], { files: SUMMER, set, record: true });
  onTestFinished(() => sim.dispose());
  sim.step(20);
  return sim;
}

test("a session steps both ways across imports and ticks, and ends with the hash of an undisturbed run", async () => {
  const session = serve();
  const { client, folder, go, evaluate, scope, frames, setBreakpoints } = session;
  await client.hitBreakpoint({ program: join(folder, "a.scene.json") }, { path: join(folder, "a.ts"), line: 6 });
  await setBreakpoints("a.ts", [{ line: 6, condition: "state.n % 3 === 0" }]);
  expect(await go("continue")).toBe("breakpoint a.ts:6");
  expect(await evaluate("state.sum")).toBe(String(2 * 3));
  expect(await go("stepIn")).toBe("step twice.ts:2");
  expect(await go("next")).toBe("step twice.ts:3");
  expect(await scope("Locals")).toEqual({ x: "3", result: "6" });
  expect((await frames()).map(({ line }) => line)).toEqual([3, 6]);
  expect(await evaluate("state.n", 1)).toBe("3");
  expect(await go("stepBack")).toBe("step twice.ts:2");
  expect(await go("stepOut")).toMatch(/^step a.ts:[67]$/);
  await go("continue");
  await go("continue");
  expect(await evaluate("state.n")).toBe("9");
  expect(await go("reverseContinue")).toBe("breakpoint a.ts:6");
  expect(await evaluate("state.n")).toBe("6");
  await expect(evaluate("nothing.here")).rejects.toThrow(/nothing/);
  await setBreakpoints("a.ts", []);
  expect(await session.finish("continue")).toBe(0);
  expect(session.output.filter((line) => line.startsWith("one:"))).toEqual(["one: loaded"]);
  expect(session.output.at(-1)).toContain(`20 ticks, 2.00 s, hash ${(await simulate()).hash()}`);
});

test("breakpoints that arrive before the launch are verified by events, and outlive a restart", async () => {
  const { client, ask, folder, go, event, evaluate, output, setBreakpoints } = serve();
  await client.initializeRequest();
  const [empty, counted, , late] = await setBreakpoints("a.ts", [
    { line: 3, condition: "false" },
    { line: 7, hitCondition: "4" },
    { line: 9, logMessage: "sum {state.sum}" },
    { line: 99 },
  ]);
  expect(counted.verified).toBe(false);
  const changes = [];
  client.on("breakpoint", ({ body }) => changes.push(body.breakpoint));
  await ask("launch", { program: "a.scene.json", cwd: folder, stopOnEntry: true });
  expect(await go("configurationDone")).toMatch(/^entry (a|twice).ts:/);
  expect(changes).toContainEqual({ id: empty.id, line: 4, verified: true });
  expect(changes).toContainEqual({ id: late.id, line: 99, verified: false, message: expect.any(String) });
  const stop = event("stopped");
  await go("continue");
  expect((await stop).hitBreakpointIds).toEqual([counted.id]);
  expect(output.filter((line) => line.startsWith("sum"))).toEqual(["sum 2", "sum 6", "sum 12"]);
  expect(await go("restart")).toMatch(/^entry/);
  await go("continue");
  expect(await evaluate("state.n")).toBe("4");
});

test("a signal condition stops between ticks, and a pause stops a run that has no end", async () => {
  const { ask, launch, go, evaluate, scope } = serve();
  await launch("a.scene.json", { watch: true });
  const filter = async (condition) =>
    (await ask("setExceptionBreakpoints", { filters: [], filterOptions: [{ filterId: "signal", condition }] }))
      .breakpoints[0];
  expect(await filter("one.Outt > 5")).toMatchObject({ verified: false, message: expect.stringContaining('"Outt"') });
  expect(await filter("one.Out > 5")).toEqual({ verified: true });
  expect(await go("configurationDone")).toBe("data breakpoint");
  expect(await evaluate("one.Out")).toBe("6");
  expect(await scope("Signals")).toHaveProperty("base");
  await ask("continue", { threadId: 1 });
  expect(await go("pause")).toBe("pause");
  expect(await go("next")).toBe("step a.ts:5");
});

test("a crash in a share link's recording stops at its line, with the recorded source", async () => {
  const recording = (await simulate({ "one.Limit": 4 })).recording();
  const session = serve({});
  const { ask, go, evaluate, frames } = session;
  await session.launch(`http://localhost/${toFragment({ entry: "a.scene.json", files: SUMMER, recording })}`);
  expect(await go("configurationDone")).toBe("exception a.ts:8");
  expect(await evaluate("doubled")).toBe("10");
  expect((await ask("exceptionInfo", { threadId: 1 })).description).toContain("past {the} limit");
  const [{ source }] = await frames();
  expect(await ask("source", source)).toEqual({ content: SUMMER["a.ts"] });
  await ask("setBreakpoints", { source, breakpoints: [{ line: 9 }] });
  expect(await go("reverseContinue")).toBe("breakpoint a.ts:9");
  expect(await evaluate("state.n")).toBe("4");
  await go("continue");
  expect(await session.finish("continue")).toBe(1);
});

test("a saved script hot-reloads, a broken one does not, and a step back shows the old text", async () => {
  const session = serve();
  const { folder, ask, go, event, evaluate, frames, output, setBreakpoints } = session;
  await session.launch("a.scene.json", { set: { "one.Limit": 50 } });
  await setBreakpoints("twice.ts", [{ line: 3 }]);
  await go("configurationDone");
  await go("continue");
  writeFileSync(join(folder, "twice.ts"), "export function twice(");
  await expect.poll(() => output.at(-1)).toMatch(/one not reloaded: .*twice.ts:1/);
  const reloaded = event("stopped");
  writeFileSync(join(folder, "twice.ts"), SUMMER["twice.ts"].replace("2 * x", "100 * x"));
  await reloaded;
  expect(await go("continue")).toBe("breakpoint twice.ts:3");
  expect([await evaluate("result"), await evaluate("one.Limit")]).toEqual(["200", "50"]);
  expect((await frames())[0].source.path).toBe(join(folder, "twice.ts"));
  await go("reverseContinue");
  expect(await evaluate("result")).toBe("2");
  expect(await ask("source", (await frames())[0].source)).toEqual({ content: SUMMER["twice.ts"] });
  await go("continue");
  expect(await evaluate("result")).toBe("200");
});

test("an E2 script without a scene is debugged across its includes", async () => {
  const session = serve({
    "main.e2": '@persist N\n#include "lib/half"\nevent tick() {\n  N++\n  print(half(N))\n}\n',
    "lib/half.e2": "function number half(X) {\n  local V = vec(X, 0, 0) / 2\n  return V:x()\n}\n",
  });
  await session.launch("main.e2", { ticks: 5 });
  await session.setBreakpoints("lib/half.e2", [{ line: 3, condition: "X == 3" }]);
  expect(await session.go("configurationDone")).toBe("breakpoint half.e2:3");
  expect(await session.scope("Locals")).toEqual({ X: "3", V: "vec(1.5, 0, 0)" });
  expect(await session.finish("continue")).toBe(0);
  expect(session.output.filter((line) => /^\w+: [\d.]+$/.test(line))).toHaveLength(5);
});

test("a bad message or request gets an error response, and the session goes on", async () => {
  const session = serve({ ...SUMMER, "bad.scene.json": "{" });
  const { client, ask, folder, input, responses } = session;
  const [reader, rejections] = [new MessageReader(), []];
  responses.on("data", (chunk) => {
    for (const { message } of reader.read(chunk)) if (message.command === "") rejections.push(message.success);
  });
  input.write(
    `Content-Length: 3\r\n\r\n{"a${frame(null)}${frame({ type: "request" })}Content-Length: x\r\n\r\n{}noise`,
  );
  await client.initializeRequest();
  expect(rejections).toEqual([false, false, false, false]);
  for (const [command, args, message] of [
    ["launch", undefined, /"program"/],
    ["launch", { program: "gone.ts", cwd: folder }, /gone.ts: there is no such file/],
    ["launch", { program: "bad.scene.json", cwd: folder }, /bad.scene.json:1/],
    ["launch", { program: "a.scene.json", cwd: folder, set: { "one.Nope": 1 } }, /one.Nope/],
    ["launch", { program: "a.ts", ticks: -1 }, /"ticks"/],
    ["launch", { program: "#share=1.abc" }, /damaged/],
    ["setBreakpoints", { source: {} }, /"source"/],
    ["next", { threadId: 1 }, /No program is running/],
    ["setVariable", {}, /not supported/],
    ["constructor", {}, /not supported/],
  ])
    await expect(ask(command, args), command).rejects.toThrow(message);
  await ask("launch", { program: "a.scene.json", cwd: folder, stopOnEntry: true });
  await session.go("configurationDone");
  await expect(ask("scopes", { frameId: 99 })).rejects.toThrow(/no frame 99/);
  await expect(ask("stackTrace", { threadId: 99 })).rejects.toThrow(/no thread 99/);
  expect(await ask("variables", { variablesReference: 9999 })).toEqual({ variables: [] });
});

test("the manual's launch configuration is valid", async () => {
  const [, json] = /```jsonc\n([^`]*)```/.exec(readFileSync("docs/debugger.md", "utf8"));
  const { program, ...args } = JSON.parse(json);
  const session = serve({});
  await session.launch(program.replace(/\$\{workspaceFolder\}/, process.cwd()), args);
  expect(await session.go("configurationDone")).toBe("data breakpoint");
});
