import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { LineSplitter } from "../../cli/serve/lines";
import { Responder } from "../../cli/serve/responder";
import { project, start } from "../support/cli";
import { blocksIn } from "../support/manual";
import { DT, expectNear, SPACE, simulate } from "../support/simulation";

const SCENE = {
  version: 1,
  world: SPACE,
  bodies: { base: { box: [10, 10, 10], mass: 10 } },
  chips: {
    c: {
      source: `const a = input("A", 0), sum = output("Sum", 0), name = input("Name", "é");
        if (param("P", 1) === 13) throw new Error("unlucky");
        onTick(() => { sum.value += a.value; if (a.value === -1) throw new Error("stop"); if (a.value === 7) print("seven"); });`,
    },
  },
};

async function connect() {
  const sim = await simulate(SCENE);
  const responder = new Responder(sim);
  const send = (request) =>
    JSON.parse(responder.respond(typeof request === "string" ? request : JSON.stringify(request)));
  return { sim, send };
}

test("a steady force gives the velocity F·t/m", async () => {
  const { send } = await connect();
  send({ do: "set", signals: { "base.appliedForce": [50, 0, 0] } });
  const { ticks, time, signals } = send({ do: "step", ticks: 20, read: ["base.vel", "base.vel.x", "c.Name"] });
  expect([ticks, signals["c.Name"]]).toEqual([20, "é"]);
  expectNear([time, signals["base.vel.x"], ...signals["base.vel"]], [20 * DT, 100 * DT, 100 * DT, 0, 0], 1e-4);
});

test("restore and reset return to the exact state, and a snapshot lasts until it is released", async () => {
  const { send } = await connect();
  const hash = () => send({ do: "report" }).report.hash;
  const first = hash();
  send({ do: "step", set: { "c.A": 2, "base.vel.z": 9 }, ticks: 3 });
  const { snapshot } = send({ do: "snapshot" });
  send({ do: "step", ticks: 5 });
  const later = hash();
  expect(send({ do: "reset", read: ["c.A"] })).toEqual({ ticks: 0, time: 0, signals: { "c.A": 0 } });
  expect(hash()).toBe(first);
  expect(send({ do: "restore", snapshot, read: ["c.Sum"] })).toMatchObject({ ticks: 3, signals: { "c.Sum": 6 } });
  send({ do: "step", ticks: 5 });
  expect([hash(), send({ do: "read" }).signals["c.Sum"]]).toEqual([later, 16]);
  send({ do: "release", snapshot });
  expect(send({ do: "restore", snapshot }).error).toBe("The snapshot 1 has been released.");
});

test("a bad line gets an error with its cause, and changes nothing", async () => {
  const { sim, send } = await connect();
  send({ do: "step" });
  const before = sim.signals();
  for (const [request, cause] of [
    ["", "empty"],
    ["step", "not JSON"],
    ["[1]", "one JSON object"],
    [{}, "do: This is missing"],
    [{ do: "stpe" }, 'Did you mean "step"?'],
    [{ do: "step", tick: 2 }, 'Did you mean "ticks"?'],
    [{ do: "step", ticks: 1.5 }, "whole number"],
    [{ do: "step", ticks: 1e9 }, "at most 1000000"],
    [{ do: "step", set: { "c.A": 1 }, read: ["c.Smu"] }, 'Did you mean "Sum"?'],
    [{ do: "step", set: { "c.A": 1, "c.Sum": 1 } }, "Cannot set c.Sum"],
    [{ do: "set", signals: { "c.A": 1, "c.P": 13 } }, "unlucky"],
    [{ do: "set", signals: { "base.vel": [1, 2] } }, "Cannot set base.vel"],
    ['{"do": "set", "signals": {"c.A": 1e999}}', "Expected a number"],
    [`{"do": "set", "signals": {"c.A": ${"[".repeat(1e5)}${"]".repeat(1e5)}}}`, "Expected a number"],
    [{ do: "reset", read: ["nobody.pos"] }, "Nothing is called"],
    [{ do: "restore", snapshot: 4 }, "There is no snapshot 4"],
  ])
    expect(send(request)).toMatchObject({ ticks: 1, error: expect.stringContaining(cause) });
  expect(sim.signals()).toEqual(before);
  expect(send({ do: "fly", id: "x" }).id).toBe("x");
});

test("a reply has the log lines and faults since the last one, up to a limit", async () => {
  const { send } = await connect();
  const { events, droppedEvents } = send({ do: "step", set: { "c.A": 7 }, ticks: 1003 });
  expect([events[0], events.length, droppedEvents]).toMatchObject([{ kind: "log", text: "seven" }, 1000, 3]);
  expect(send({ do: "step", set: { "c.A": -1 } }).events).toMatchObject([{ kind: "fault", chip: "c" }]);
  expect(send({ do: "step" })).not.toHaveProperty("events");
});

test("lines are the same wherever the chunks end", () => {
  const bytes = Buffer.from("\ufeffé€\r\n\nlast");
  for (let cut = 0; cut <= bytes.length; cut++) {
    const splitter = new LineSplitter();
    const lines = [bytes.subarray(0, cut), bytes.subarray(cut)].flatMap((chunk) => splitter.split(chunk));
    expect([...lines, ...splitter.end()]).toEqual(["é€\r", "", "last"]);
  }
});

test("the command gives the manual's replies, survives a line that is too long, and exits when its input ends", async () => {
  const [dialogue] = blocksIn("docs/serve.md", "text");
  const [requests, replies] = [/(?<=^> ).*/gm, /(?<=^< ).*/gm].map((pattern) => dialogue.match(pattern));
  const server = start("scripts/hover", ["serve", "hover.scene.json"]);
  server.child.stdin.end(["x".repeat(2 << 20), ...requests].join("\n"));
  expect((await server.exit)[0]).toBe(0);
  expect(server.output.split("\n")).toEqual([expect.stringContaining("limit of 1 MB"), ...replies, ""]);
});

test.skipIf(spawnSync("python3", ["--version"]).status !== 0)("the manual's Python client reaches both heights", () => {
  const bin = project({ tickchip: `#!/bin/sh\nexec "${process.execPath}" "${resolve("dist/cli.js")}" "$@"\n` });
  chmodSync(join(bin, "tickchip"), 0o755);
  const { stdout, stderr } = spawnSync("python3", ["-c", blocksIn("docs/serve.md", "python")[0]], {
    cwd: "scripts/hover",
    env: { ...process.env, PATH: bin + delimiter + process.env.PATH },
    encoding: "utf8",
    timeout: 30_000,
  });
  expect([stderr, stdout]).toEqual(["", "60\n200\n"]);
});
