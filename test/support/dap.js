import { join } from "node:path";
import { DebugClient } from "@vscode/debugadapter-testsupport";

/** A client for an adapter that reads `input` and writes `output`. Paths are relative to `folder`. */
export function connectClient(folder, input, output) {
  const client = new DebugClient("node", "", "tickchip");
  client.defaultTimeout = 60_000;
  client.connect(output, input);
  const ask = async (command, args) => (await client.send(command, args)).body;
  const session = {
    client,
    folder,
    ask,
    output: [],
    /** The body of the latest `stopped` event. */
    stopped: undefined,
    event: async (name) => (await client.waitForEvent(name)).body,

    setBreakpoints: async (file, breakpoints) =>
      (await ask("setBreakpoints", { source: { path: join(folder, file) }, breakpoints })).breakpoints,

    async launch(program, args) {
      await client.initializeRequest();
      await ask("launch", { program, cwd: folder, ...args });
    },

    /** Sends a request that lets the program run, and returns the next stop as `reason file:line`. */
    async go(command, args) {
      const stop = session.event("stopped");
      await ask(command, { threadId: session.stopped?.threadId, ...args });
      const { reason } = await stop;
      const [{ source, line }] = await session.frames();
      return source ? `${reason} ${source.name}:${line}` : reason;
    },

    /** Returns the exit code. */
    async finish(command) {
      const [exited, terminated] = ["exited", "terminated"].map(session.event);
      await ask(command, { threadId: session.stopped?.threadId });
      await terminated;
      return (await exited).exitCode;
    },

    frames: async () => (await ask("stackTrace", { threadId: session.stopped.threadId })).stackFrames,

    async evaluate(expression, frame = 0) {
      const frameId = (await session.frames())[frame].id;
      return (await ask("evaluate", { expression, frameId })).result;
    },

    async scope(name) {
      const { scopes } = await ask("scopes", { frameId: (await session.frames())[0].id });
      const { variables } = await ask(
        "variables",
        scopes.find((scope) => scope.name === name),
      );
      return Object.fromEntries(variables.map((variable) => [variable.name, variable.value]));
    },
  };
  client.on("output", ({ body }) => session.output.push(body.output.trimEnd()));
  client.on("stopped", ({ body }) => {
    session.stopped = body;
  });
  return session;
}

/** After n runs, `sum` is 2 + 4 + … + 2n = n(n + 1). */
export const SUMMER = {
  "a.ts": `import { twice } from "./twice";
const state = persist({ n: 0, sum: 0 }), out = output("Out", 0), limit = input("Limit", 1000);

onTick(() => {
  state.n++;
  const doubled = twice(state.n);
  state.sum += doubled;
  if (state.n > limit.value) throw new Error("past {the} limit");
  out.value = state.sum;
});
print("loaded");
`,
  "twice.ts": `export function twice(x: number): number {
  const result = 2 * x;
  return result;
}
`,
  "a.scene.json": JSON.stringify({
    version: 1,
    seconds: 2,
    world: { tickrate: 10 },
    bodies: { base: { box: [9, 9, 9], pos: [0, 0, 500] } },
    chips: { one: { script: "a.ts" } },
  }),
};
