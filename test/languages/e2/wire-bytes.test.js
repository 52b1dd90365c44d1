import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Simulation } from "../../../runtime/index";
import { logOf, SEEDED, simulate } from "../../support/simulation";

const e2 = (source) => ({ source, language: "e2" });
const EVERY_BYTE = Array.from({ length: 256 }, (_, byte) => byte);

/** Each receiving chip outputs the bytes that it received as `Got`, in decimal. */
const TO_DECIMAL = `function string toDecimal(S:string) {
  local Out = array()
  for (I = 1, S:length()) { Out:pushNumber(toByte(S, I)) }
  return Out:concat(",")
}`;
const SENDER = `@inputs Bytes:array Target:wirelink\n@outputs S:string R:array Self:wirelink\nSelf = wirelink()
if (~Bytes) { S = "" foreach (I, B:number = Bytes) { S += toChar(B) } R = Bytes:count() < 100 ? array(S) : array() }
Target["S", string] = S`;
const RECEIVER = `@inputs S:string\n@outputs Got:string Self:wirelink\n${TO_DECIMAL}\nSelf = wirelink() Got = toDecimal(S)`;

const QUOTA = { soft: 5e6, hard: 5e6 };
const SCENE = {
  world: { quota: QUOTA },
  chips: {
    from: e2(SENDER),
    wired: e2(RECEIVER),
    written: e2(RECEIVER),
    reading: e2(`@inputs L:wirelink\n@outputs Got:string\n${TO_DECIMAL}\nrunOnTick(1) Got = toDecimal(L["S", string])`),
    listed: e2(`@inputs R:array\n@outputs Got:string\n${TO_DECIMAL}\nGot = toDecimal(R[1, string])`),
    script: {
      source: `const [s, echo, changes] = [input("S", ""), output("Echo", ""), output("Changes", 0)];
        s.onChange((text) => { echo.value = JSON.stringify(text); changes.value++; });`,
    },
  },
  wires: {
    "wired.S": "from.S",
    "from.Target": "written.Self",
    "reading.L": "from.Self",
    "listed.R": "from.R",
    "script.S": "from.S",
  },
};

function send(sim, bytes) {
  sim.set("from.Bytes", JSON.stringify(bytes));
  sim.step(3);
}

const received = (sim, chips = ["wired", "written", "reading"]) => chips.map((chip) => sim.signal(`${chip}.Got`));

function asText(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(Uint8Array.from(bytes));
  } catch {
    return String.fromCharCode(...bytes);
  }
}

test("any bytes cross a wire, a wirelink and an array unchanged, and read elsewhere as UTF-8 or else Latin-1", async () => {
  const sim = await simulate(SCENE);
  const utf8 = (text) => [...Buffer.from(text)];
  const tricky = [[200], [0], [0xc0, 0x80], [0xed, 0xa0, 0x80], [0xf4, 0x90, 0x80, 0x80], [0xe2, 0x82]];
  const fragment = fc.oneof(
    fc.array(fc.nat(255), { maxLength: 4 }),
    fc.string({ unit: "binary", maxLength: 4 }).map(utf8),
    fc.constantFrom(...tricky, utf8("\uffff"), utf8("\ufeff")),
  );
  const examples = [...tricky, ...["È", "\uffff", "\uffffÈ", "\uffff\uffff", "\ufeff🚁"].map(utf8)].map((each) => [
    [each],
  ]);
  fc.assert(
    fc.property(fc.array(fragment, { minLength: 1, maxLength: 3 }), (fragments) => {
      const bytes = fragments.flat();
      send(sim, bytes);
      expect(received(sim, ["wired", "written", "reading", "listed"])).toEqual(Array(4).fill(bytes.join()));
      expect([sim.signal("wired.S"), JSON.parse(sim.signal("script.Echo"))]).toEqual(Array(2).fill(asText(bytes)));
    }),
    { ...SEEDED, examples },
  );
  expect(logOf(sim, "from")).toEqual([]);
});

test("every byte value survives a reload, a snapshot and a recording", async () => {
  const sim = await simulate(SCENE, { record: true });
  const expected = Array(3).fill(EVERY_BYTE.join());
  send(sim, EVERY_BYTE);
  const snapshot = sim.snapshot();
  send(sim, [65]);
  sim.restore(snapshot);
  expect([sim.reload("from").ok, sim.reload("wired").ok, sim.reload("reading").ok]).toEqual([true, true, true]);
  sim.step(2);
  expect(received(sim)).toEqual(expected);
  const replay = await Simulation.replay(sim.recording());
  onTestFinished(() => replay.dispose());
  replay.step(replay.length);
  expect([received(replay), replay.report().warnings]).toEqual([expected, []]);
});

test("a change of bytes that decodes to the same text triggers an E2 chip, but not a TypeScript chip", async () => {
  const sim = await simulate(SCENE);
  send(sim, [200]);
  send(sim, [195, 136]);
  expect([sim.signal("wired.Got"), sim.signal("script.Changes")]).toEqual(["195,136", 1]);
});

test.each(["È", "\uffffÈ", "\uffff\uffff"])(
  "the text %j reaches E2 as UTF-8 from any source, and reads back",
  async (text) => {
    const sim = await simulate(
      {
        parts: { constant: { type: "constant", on: "world", value: text } },
        chips: {
          script: { source: `output("S", "").value = echo(${JSON.stringify(text)})` },
          ...Object.fromEntries(["a", "b", "c"].map((name) => [name, e2(RECEIVER)])),
        },
        wires: { "a.S": "script.S", "b.S": "constant.Out" },
      },
      { functions: { echo: { params: ["string"], returns: "string", fuel: 0, call: ([given]) => given } } },
    );
    sim.set("c.S", text);
    sim.reload("c");
    sim.step(2);
    expect(received(sim, ["a", "b", "c"])).toEqual(Array(3).fill([...Buffer.from(text)].join()));
    expect(["a.S", "b.S", "c.S"].map((name) => sim.signal(name))).toEqual(Array(3).fill(text));
  },
);

test("a port carries 1,000 bytes that are not UTF-8", async () => {
  const sim = await simulate({
    chips: {
      from: e2("@outputs S:string\nS = toChar(200):repeat(1000)"),
      to: e2("@inputs S:string\n@outputs Same\nSame = S == toChar(200):repeat(1000)"),
    },
    wires: { "to.S": "from.S" },
  });
  sim.step();
  expect([sim.signal("to.Same"), logOf(sim, "from")]).toEqual([1, []]);
});
