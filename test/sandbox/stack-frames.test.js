import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

const RECURSIONS = [
  "const f = () => 1 + f(); f();",
  "const f = () => [1].map(f); f();",
  "class A { constructor() { new A(); } } new A();",
  "eval('{'.repeat(20000));",
];

const PROBE = `import { Simulation } from "./dist/index.js";
  const chips = ${JSON.stringify(RECURSIONS)}.map((work, i) => ["c" + i, { source: "onTick(() => {" + work + "})" }]);
  const sim = await Simulation.create({ version: 1, chips: Object.fromEntries(chips) });
  sim.step();
  console.log(JSON.stringify(chips.map(([name]) => [sim.report().chips[name].fault.kind, sim.signal(name + ".quota.fuel")])));`;

const faultsWith = (...flags) =>
  JSON.parse(execFileSync(process.execPath, [...flags, "--input-type=module", "-e", PROBE], { encoding: "utf8" }));

test("the meter stops a recursion before a 500 KB stack does, with either of V8's compilers", () => {
  const withLargeStack = faultsWith("--liftoff-only", "--stack-size=3000");
  expect(withLargeStack.map(([kind]) => kind)).toEqual(RECURSIONS.map(() => "stack"));
  for (const compiler of ["--liftoff-only", "--no-liftoff"])
    expect(faultsWith(compiler, "--stack-size=500")).toEqual(withLargeStack);
});
