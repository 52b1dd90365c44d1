import { describe, expect, test } from "vitest";
import { markedLine, statusOf } from "../../editor/embed/frame/status";
import { mountEditor } from "../../editor/embed/index";
import { EditorSession } from "../../editor/embed/session";
import { defineApi } from "../../runtime/standalone/index";
import { withScript } from "../support/simulation";
import { logOf, runtimeWith } from "../support/standalone";

const open = (chips, options) => new EditorSession({ chips, chip: "a", ...options }, () => {});
const statusIn = (session) => statusOf(session.state).text;

/** A host whose answers are computed at once and sent as JSON, and arrive when the test delivers them. */
function remote(runtime) {
  const deliveries = [];
  const forward =
    (method) =>
    (...args) => {
      const answer = JSON.stringify(runtime[method](...args) ?? null);
      return new Promise((resolve) => deliveries.push(() => resolve(JSON.parse(answer))));
    };
  async function deliver(index = 0) {
    deliveries.splice(index, 1)[0]();
    await new Promise(setImmediate);
  }
  return { inspect: forward("inspect"), reload: forward("reload"), deliveries, deliver };
}

describe("inspect", () => {
  test("gives a chip's script, imports, newest log lines and quotas as plain JSON", async () => {
    const files = { "main.js": 'import "./lib.js";\r\nonTick(() => print(1));', "lib.js": "export {};" };
    const chips = await runtimeWith({ a: { script: "main.js", quota: { soft: 90_000 } } }, { files });
    chips.step(250);
    chips.pause("a");
    const view = chips.inspect("a");
    expect(view).toStrictEqual(JSON.parse(JSON.stringify(view)));
    expect(view).toMatchObject({
      language: "js",
      file: "main.js",
      source: 'import "./lib.js";\nonTick(() => print(1));',
      imports: { "lib.js": "export {};" },
      paused: true,
      fuel: chips.signal("a.quota.fuel"),
      memory: chips.signal("a.quota.memory"),
      quota: { soft: 90_000 },
    });
    expect(view.log.map(({ tick }) => tick)).toEqual(Array.from({ length: 200 }, (_, i) => 50 + i));
    expect(chips.inspect("b")).toBeUndefined();
  });

  test("gives the source and the fault of a simulation's chip that never loaded", async () => {
    const sim = await withScript("\nlet = ;");
    const [name] = Object.keys(sim.report().chips);
    expect(sim.inspect(name)).toMatchObject({ source: "\nlet = ;", fault: { kind: "syntax", line: 2 } });
  });
});

describe("an embedded editor", () => {
  test("keeps each chip's edits through a switch, a removal and a new runtime", async () => {
    const chips = await runtimeWith({ a: "// a", b: { source: "# b", language: "e2" } });
    const session = open(chips);
    session.edit("// mine");
    session.update({ chip: "b" });
    expect(session.state).toMatchObject({ text: "# b", language: "e2" });
    chips.remove("b");
    session.poll();
    expect(session.state).toMatchObject({ text: "# b", language: "e2", isConnected: false });
    expect(statusIn(session)).toBe('There is no chip "b".');
    session.update({ chip: "a" });
    chips.dispose();
    session.poll();
    expect(statusIn(session)).toBe("This runtime has been disposed.");

    session.update({ chips: await runtimeWith({ a: "// saved a", b: "// saved b" }) });
    expect(session.state).toMatchObject({ text: "// mine", running: "// saved a" });
    session.update({ chip: "b" });
    expect(session.state).toMatchObject({ text: "// saved b", language: "ts" });
  });

  test("follows the game's own reloads while the text is the running script", async () => {
    const chips = await runtimeWith({ a: "// one\r\n" });
    const session = open(chips, { source: "// one\r\n" });
    expect(statusIn(session)).toBe("Running");
    chips.reload("a", "// two");
    session.poll();
    expect(session.text).toBe("// two");
  });

  test("shows the given source over a new runtime's script, even if the old runtime ran that source", async () => {
    const session = open(await runtimeWith({ a: "// mine" }));
    session.update({ chips: await runtimeWith({ a: "// saved" }), source: "// mine" });
    expect(session.state).toMatchObject({ text: "// mine", running: "// saved" });
  });

  test("marks a fault only in the text that caused it, and at the call into an imported file", async () => {
    const files = { "lib.ts": "export function fail() {\n  throw new Error('No');\n}" };
    const source = 'import { fail } from "./lib";\n\n\nonTick(() => {\n  fail();\n});';
    const chips = await runtimeWith({ a: source }, { files });
    const results = [];
    const session = open(chips, { onReload: ({ ok }, chip) => results.push([ok, chip]) });
    chips.step();
    session.poll();
    expect([statusIn(session), markedLine(session.state).line]).toEqual(["Halted at line 2 of lib.ts: No", 5]);
    session.edit("\n\nlet = ;");
    expect([statusIn(session), markedLine(session.state)]).toEqual(["Edited. Ctrl+S runs it.", undefined]);
    await session.reload();
    expect(statusIn(session)).toMatch(/^Not reloaded\. Line 3: /);
    expect(markedLine(session.state).line).toBe(3);
    session.edit("print(1);");
    await session.reload();
    expect([statusIn(session), markedLine(session.state), logOf(chips, "a").at(-1)]).toEqual([
      "Running",
      undefined,
      "1",
    ]);
    expect(results).toEqual([
      [false, "a"],
      [true, "a"],
    ]);
  });

  test("works with a host that can only reload", async () => {
    const chips = await runtimeWith({ a: { source: "", language: "e2" } });
    const session = open({ reload: (...args) => chips.reload(...args) }, { source: "print(2)", language: "e2" });
    expect(session.state).toMatchObject({ text: "print(2)", language: "e2", isConnected: true });
    await session.reload();
    expect([statusIn(session), session.text, logOf(chips, "a")]).toEqual(["Running", "print(2)", ["2"]]);
  });

  test.each([
    [() => Promise.reject(new Error("You do not own this chip.")), /You do not own this chip/],
    [() => {}, /must give the result of a runtime's reload/],
  ])("shows why a reload failed, and keeps the text (%#)", async (reload, message) => {
    const session = open({ reload }, { source: "// mine" });
    await expect(session.reload()).rejects.toThrow(message);
    expect(statusIn(session)).toMatch(message);
    expect(session.text).toBe("// mine");
  });
});

describe("with a remote host, an embedded editor", () => {
  test("sends no script before it has one, and ignores a late answer about another chip", async () => {
    const host = remote(await runtimeWith({ a: "// a", b: "// b" }));
    const session = open(host);
    await expect(session.reload()).rejects.toThrow("has not arrived");
    session.update({ chip: "b" });
    await host.deliver(1);
    await host.deliver(0);
    expect(session.text).toBe("// b");
  });

  test.each(["// newer", "// old"])("keeps %s, typed while a reload was under way", async (typed) => {
    const host = remote(await runtimeWith({ a: "// old" }));
    const session = open(host);
    await host.deliver();
    session.poll();
    session.edit("// sent");
    session.reload();
    session.edit(typed);
    // The reload's answer overtakes the poll's, which has the old script.
    await host.deliver(1);
    await host.deliver(0);
    expect(session.state).toMatchObject({ text: typed, running: "// sent" });
  });

  test("has one request outstanding, and asks again if that request is lost", async () => {
    const host = remote(await runtimeWith({ a: "// a" }));
    const session = open(host);
    for (let i = 0; i < 50; i++) session.poll();
    expect([host.deliveries.length, statusIn(session)]).toEqual([1, "The game is not answering."]);
    session.poll();
    await host.deliver(1);
    expect(statusIn(session)).toBe("Running");
  });
});

describe("mountEditor refuses", () => {
  const chips = { reload: () => ({ ok: true }) };
  const declaration = { functions: { one: { returns: "number", query: () => 1 } }, events: {}, handles: {} };

  test("a missing element", () => {
    expect(() => mountEditor(null, { chips, chip: "a" })).toThrow("must be an element of the page, and is null");
  });

  test.each([
    [{ chips: Promise.resolve(chips) }, /"chips" takes a ChipRuntime.*an await is missing/],
    [{ chip: undefined }, /"chip" takes a chip's name/],
    [{ api: declaration }, /"api" takes the result of defineApi/],
    [{ theme: "vs-dark" }, /"theme" takes one of "light", "dark", "auto"/],
    [{ readonly: true }, /no option "readonly".*readOnly/],
  ])("the options %o, and an update with them changes nothing", (mistake, message) => {
    expect(() => mountEditor({ ownerDocument: {} }, { chips, chip: "a", ...mistake })).toThrow(message);
    const session = open(chips, { api: defineApi(declaration), source: "// kept" });
    expect(() => session.update({ source: "// lost", ...mistake })).toThrow(message);
    expect(session.text).toBe("// kept");
  });
});
