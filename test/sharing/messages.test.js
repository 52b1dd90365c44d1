import { describe, expect, test } from "vitest";
import { ChipRuntime } from "../../runtime/standalone/index";
import { withE2 } from "../support/e2";
import { addE2, e2Chips, outputOf } from "../support/e2-chips";

describe("E2 signals", () => {
  const listener = (scope) => `runOnSignal("go", ${scope}, 1) if (signalClk("default", "go", ${scope})) { print(1) }`;

  test.each([
    [0, ["own0"]],
    [1, ["own1", "other1"]],
    [2, ["other2"]],
    [3, []],
  ])("scope %d reaches %j, once however often it is sent", async (scope, expected) => {
    const chips = ["own", "other"].flatMap((owner) =>
      [0, 1, 2].map((each) => [owner + each, { source: listener(each), owner }]),
    );
    const sender = { source: `${listener(1)} signalSend("go", ${scope}) signalSend("go", ${scope})`, owner: "own" };
    const runtime = await e2Chips({ ...Object.fromEntries(chips), sender });
    runtime.step(3);
    const names = [...chips.map(([name]) => name), "sender"];
    expect(names.flatMap((name) => outputOf(runtime, name).map(() => name))).toEqual(expected);
  });

  test("a signal arrives in the next tick whatever the chips' order, and only in its group", async () => {
    const source = `signalSetGroup("g") runOnSignal("go", 0, 1)
      if (signalClk()) { print(round(curtime() * 50), signalGroup(), signalName(), signalSender():id() == signalSenderId()) }`;
    const sender = 'event tick() { signalSend("go", 0) signalSetGroup(curtime() > 0 ? "h" : "g") }';
    const runtime = await e2Chips({ before: source, sender, after: source });
    runtime.step(5);
    expect([outputOf(runtime, "before"), outputOf(runtime, "after")]).toEqual([["2\tg\tgo\t1"], ["2\tg\tgo\t1"]]);
  });

  test("a chip sends its last signal when it is removed or destroys itself", async () => {
    const source = 'runOnSignal("bye", 0, 1) if (signalClk()) { print(signalSender():isValid()) }';
    const last = 'signalSetOnRemove("bye", 0)';
    const runtime = await e2Chips({
      a: source,
      b: last,
      c: `${last} signalClearOnRemove()`,
      d: `${last} selfDestruct()`,
    });
    runtime.step(1);
    for (const name of ["b", "c", "d"]) runtime.remove(name);
    runtime.step(3);
    expect(outputOf(runtime, "a")).toEqual(["1", "0"]);
  });

  test("a direct signal finds the chip on a body, and a player's signal finds that owner's chips", async () => {
    const listen = {
      language: "e2",
      source: 'runOnSignal("a", 1, 1) runOnSignal("b", 1, 1) if (signalClk()) { print(signalName()) }',
    };
    const sim = await withE2(
      'if (first()) { interval(10) } else { signalSendDirect("a", entity():isWeldedTo()) signalSendToPlayer("b", owner()) }',
      { chips: { near: { ...listen, on: "base" }, far: listen, other: { ...listen, owner: "other" } } },
    );
    sim.step(4);
    expect(["near", "far", "other"].map((name) => outputOf(sim, name))).toEqual([["a", "b"], ["b"], []]);
  });
});

describe("data signals", () => {
  const member = (scope = 0) => `dsJoinGroup("g") dsSetScope(${scope}) if (dsClk()) { print(dsGetNumber()) }`;

  test("a request and its reply carry copies of their values, in order", async () => {
    const runtime = await e2Chips({
      server: `dsJoinGroup("g")
        if (dsClk("ask")) { print(dsGetType(), dsGetGroup(), dsGetNumber(), dsGetTable()["r", array]:concat())
          dsSendDirect("reply", dsGetSender(), dsGetHash()) dsSendDirect("chip", array(dsGetSender()), entity()) }`,
      client: `if (first()) { T = table("r" = array(1, "b")) print(dsSend("ask", "g", T)) T:clear() }
        if (dsClk()) { print(dsClkName(), dsGetNumber() == hashNoComments(), dsGetEntity() == dsProbe("g")[1, entity]) }`,
    });
    runtime.step(3);
    expect(outputOf(runtime, "server")).toEqual(["table\tg\t0\t1b"]);
    expect(outputOf(runtime, "client")).toEqual(["1", "reply\t1\t0", "chip\t0\t1"]);
  });

  test("a data signal crosses owners only if both scopes are 2", async () => {
    const runtime = await e2Chips({
      own: member(),
      closed: { source: member(1), owner: "other" },
      open: { source: member(2), owner: "other" },
      sender:
        'print(dsSend("a", "g", 1), dsSend("a", "g", 2, 2), dsProbe("g"):count(), dsProbe("g", 2):count(), dsSend("a", "empty", 3))',
    });
    runtime.step(2);
    const outputs = ["own", "closed", "open", "sender"].map((name) => outputOf(runtime, name));
    expect(outputs).toEqual([["1", "2"], [], ["2"], ["0\t0\t1\t2\t1"]]);
  });

  test("leaving a group, or resetting, ends the membership", async () => {
    const runtime = await e2Chips({
      a: 'if (first()) { dsJoinGroup("g") dsJoinGroup("h") dsLeaveGroup("g") print(dsGetGroups():concat()) }',
      b: 'if (first() & curtime() == 0) { dsJoinGroup("g") interval(10) } if (clk()) { reset() }',
    });
    runtime.step(4);
    addE2(runtime, "c", 'print(dsProbe("g"):count(), dsProbe("h"):count())');
    expect([...outputOf(runtime, "a"), ...outputOf(runtime, "c")]).toEqual(["h", "0\t1"]);
  });

  test("a faulted run, a trial run and a refused chip send nothing", async () => {
    const runtime = await e2Chips({ a: member(), b: 'dsSend("x", "g", 1) error("stop")', c: "" });
    runtime.reload("c", 'event tick() { if (curtime() == 0) { dsSend("x", "g", 2) } }');
    expect(() => addE2(runtime, "d", { source: 'dsSend("x", "g", 3)', inputs: { Missing: 1 } })).toThrow("Missing");
    runtime.step(3);
    expect(outputOf(runtime, "a")).toEqual(["2"]);
  });

  test.each(["share", "event"])("a chip without the %s family receives nothing", async (family) => {
    const runtime = await e2Chips({ a: { source: member(), disable: [family] }, b: 'dsSend("x", "g", 1)' });
    runtime.step(2);
    expect(outputOf(runtime, "a")).toEqual([]);
  });

  test("a waiting message survives a snapshot, a reload and both layers of a save", async () => {
    const runtime = await e2Chips({ a: member(), b: 'event tick() { if (curtime() == 0) { dsSend("x", "g", 7) } }' });
    runtime.step(1);
    const [snapshot, save] = [runtime.snapshot(), runtime.save()];
    runtime.step(1);
    runtime.restore(snapshot);
    runtime.reload("a", member());
    for (const each of [runtime, await ChipRuntime.resume(save), await ChipRuntime.resume(save, { trusted: true })]) {
      each.step(2);
      expect(outputOf(each, "a")).toEqual(["7"]);
    }
  });
});

test("event remote gets a table from every other chip's broadcast, and from its own direct event", async () => {
  const block = "event remote(Sender:entity, Player:entity, T:table) { print(T[1, string], Player == owner()) }";
  const runtime = await e2Chips({
    a: block,
    b: `${block} broadcastRemoteEvent(table("b")) timer(0, function() { entity():sendRemoteEvent(table("self")) })`,
    c: { source: 'broadcastRemoteEvent(table("c"))', owner: "other" },
  });
  runtime.step(4);
  expect(outputOf(runtime, "a")).toEqual(["b\t1", "c\t0"]);
  expect(outputOf(runtime, "b")).toEqual(["c\t0", "self\t1"]);
});

describe("floods", () => {
  const QUOTA = { soft: 100_000, hard: 200_000 };

  test("chips that each answer a message with three stay within their quotas", async () => {
    const source = 'dsJoinGroup("g") for (I = 1, 3) { dsSend("x", "g", I) }';
    const runtime = await e2Chips({ a: source, b: source }, { quota: QUOTA });
    runtime.step(160);
    for (const name of ["a", "b"]) expect(outputOf(runtime, name)).toEqual([expect.stringContaining("was dropped")]);
    expect(runtime.signal("a.quota.fuel")).toBeLessThan(QUOTA.soft);
  });

  test.each([
    ["an endless loop", "while (1) {}", undefined],
    ["an error", 'error("bad")', undefined],
    ["costly runs", "for (I = 1, 1500) { X = sin(I) }", undefined],
    ["an endless loop under a budget", "while (1) {}", 300_000],
  ])("another owner's messages that lead to %s leave a chip running in every tick", async (_, reaction, budget) => {
    const victim = `@outputs Ticks\ndsJoinGroup("g") dsSetScope(2) if (dsClk()) { ${reaction} } event tick() { Ticks++ }`;
    const flood = { source: 'event tick() { for (I = 1, 10) { dsSend("x", "g", 2, I) } }', owner: "other" };
    const runtime = await e2Chips({ victim, flood }, { quota: { ...QUOTA, debt: 200_000 }, budget });
    runtime.step(12);
    expect(runtime.inspect("victim").fault).toBeUndefined();
    expect(runtime.signal("victim.Ticks")).toBe(12);
  });

  test("another owner's flood does not delay the owner's own messages", async () => {
    const runtime = await e2Chips({
      a: 'dsJoinGroup("g") dsSetScope(2) if (dsClk("own")) { print(curtime()) }',
      flood: { source: 'for (I = 1, 100) { dsSend("x", "g", 2, I) } print(dsSend("x", "g", 2, 0))', owner: "other" },
      b: 'dsSend("own", "g", 1)',
    });
    runtime.step(1);
    expect([outputOf(runtime, "a"), outputOf(runtime, "flood").at(-1)]).toEqual([["0"], "0"]);
  });
});
