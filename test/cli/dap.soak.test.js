import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, start, tickchip } from "../support/cli";
import { connectClient, SUMMER } from "../support/dap";

function spawnAdapter(folder) {
  const { child, exit } = start(folder, ["dap"]);
  return Object.assign(connectClient(folder, child.stdin, child.stdout), { child, exit });
}

test("tickchip dap debugs a recording whose scripts are in another folder, and exits at a disconnect", async () => {
  const folder = project(Object.fromEntries(Object.entries(SUMMER).map(([path, text]) => [`chips/${path}`, text])));
  await tickchip(folder, "run", "chips/a.scene.json", "--set", "one.Limit=7", "--record", "crash.recording.json");
  const session = spawnAdapter(folder);
  await session.launch("crash.recording.json");
  await session.setBreakpoints("chips/a.ts", [{ line: 7, hitCondition: "2" }]);
  expect(await session.go("configurationDone")).toBe("breakpoint a.ts:7");
  expect((await session.frames())[0].source.path).toBe(join(folder, "chips/a.ts"));
  expect(await session.go("continue")).toBe("exception a.ts:8");
  expect(await session.evaluate("state.n")).toBe("8");
  await session.ask("disconnect");
  expect(await session.exit).toEqual([0, null]);
});

test("a saved scene restarts the program, and the adapter exits when its input closes", async () => {
  const session = spawnAdapter(project(SUMMER));
  await session.launch("a.scene.json", { watch: true });
  await session.setBreakpoints("a.ts", [{ line: 9, hitCondition: "2" }]);
  await session.go("configurationDone");
  const save = (text) => writeFileSync(join(session.folder, "a.scene.json"), text);
  save("{");
  await expect.poll(() => session.output.at(-1)).toMatch(/a.scene.json:1/);
  const restarted = session.event("stopped");
  save(SUMMER["a.scene.json"].replace('"one"', '"two"'));
  await restarted;
  expect((await session.ask("threads")).threads.map(({ name }) => name)).toEqual(["two"]);
  await session.ask("continue", { threadId: session.stopped.threadId });
  session.child.stdin.end();
  expect(await session.exit).toEqual([0, null]);
});
