import { expect, test } from "vitest";
import { logOf, SLAB, SPACE, simulate, withScript } from "../support/simulation";

const PLUS_ONE = 'const from = input("In", 0), to = output("Out", 0); onTick(() => { to.value = from.value + 1; });';

test("a value reaches a later chip in the same tick, and an earlier chip one tick later", async () => {
  const sim = await simulate({
    chips: { a: { source: PLUS_ONE }, b: { source: PLUS_ONE } },
    wires: { "b.In": "a.Out", "a.In": "b.Out" },
  });
  sim.step(3);
  expect([sim.signal("a.Out"), sim.signal("b.Out")]).toEqual([5, 6]);
});

test("wires carry every type, from any signal or one of its components", async () => {
  const sim = await withScript(
    'const ins = [input("N", 0), input("V", vec()), input("A", ang()), input("S", ""), input("B", null)]; onTick(() => print(...ins.map((i) => i.value)));',
    {
      bodies: { roof: { sphere: 5, pos: [0, 0, 200] } },
      parts: {
        eye: { type: "ranger", on: "base" },
        word: { type: "constant", value: "hi" },
        pose: { type: "constant", value: [1, 2, 3], angle: true },
      },
      wires: {
        "chip.N": "roof.pos.z",
        "chip.V": "base.pos",
        "chip.A": "pose.Out",
        "chip.S": "word.Out",
        "chip.B": "eye.Entity",
      },
    },
  );
  sim.step();
  expect(logOf(sim)[0]).toMatch(/^(200|199\.9999\d*|200\.0000\d*) vec\(0, 0, 100\) ang\(1, 2, 3\) hi body\("roof"\)$/);
});

test("onChange runs once for each change, and an idle chip is woken for it", async () => {
  const sim = await withScript('input("In", 0).onChange((value) => print(value, curtime() * tickRate() | 0));', {
    parts: { button: { type: "button" } },
    wires: { "chip.In": "button.Out" },
    timeline: [
      { tick: 4, set: { "button.Pressed": 1 } },
      { tick: 8, set: { "button.Pressed": 0 } },
    ],
  });
  sim.step(20);
  expect([logOf(sim), sim.signal("chip.quota.fuel")]).toEqual([["1 4", "0 8"], 0]);
});

test("a wire survives a reload, carries nothing while its port is missing, and waits for a chip that has not loaded", async () => {
  const sim = await withScript("broken(", { parts: { jet: { type: "thruster" } }, wires: { "jet.A": "chip.Out" } });
  const throttleWith = (source) => {
    sim.reload("chip", source);
    sim.step();
    return sim.signal("jet.A");
  };
  expect(['output("Out", 3)', 'output("Other", 1)', 'output("Out", 4)'].map(throttleWith)).toEqual([3, 0, 4]);
  expect(sim.report().warnings).toEqual([expect.stringMatching(/wire to jet\.A carries nothing/)]);
  expect(() => sim.set("jet.A", 1)).toThrow(/wired to chip\.Out/);
});

test.each([
  [{ wires: { "jet.B": "chip.Out" } }, /no signal "B".*There is: A/],
  [{ wires: { "jet.A": "chip.Ot" } }, /Did you mean "Out"\? There are: In, Out, /],
  [{ wires: { "jet.A": "base.pos" } }, /type number, but base\.pos has the type vector.*pos\.x, /],
  [{ wires: { "chip.Out": "jet.A" } }, /not an input.*inputs of chip: In\./],
  [{ wires: { "jte.A": "chip.Out" } }, /Did you mean "jet"/],
  [{ joints: { j: { type: "axel", a: "base" } } }, /joints\.j\.type: Cannot be the text "axel"\. Did you mean "axis"/],
  [{ joints: { j: { type: "axis", a: "base", frition: 1 } } }, /Did you mean "friction"/],
  [{ joints: { j: { type: "axis", a: "base", b: "bse" } } }, /joints\.j\.b: .*Did you mean "base"/],
  [{ joints: { j: { type: "weld", a: "base", b: "base" } } }, /two different ends/],
  [{ joints: { j: { type: "winch", a: "base", min: 9, max: 1 } } }, /"min" is more than "max"/],
  [
    { joints: { j: { type: "motor", a: "base", inputs: { go: 1 } } } },
    /Did you mean "Go"\? There are: Go, SpeedMod, Break/,
  ],
  [{ joints: { jet: { type: "weld", a: "base" } } }, /This name is already in use/],
])("%j is an error at load", async (more, message) => {
  const scene = {
    version: 1,
    world: SPACE,
    bodies: { base: SLAB },
    parts: { jet: { type: "thruster" } },
    chips: { chip: { source: PLUS_ONE } },
    ...more,
  };
  const error = await simulate(JSON.stringify(scene)).catch((thrown) => thrown);
  expect(error.message).toMatch(/^scene:1:\d+: /);
  expect(error.message).toMatch(message);
});
