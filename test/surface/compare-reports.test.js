// Each case edits a released report as a careless change would, to show that the comparison can fail.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { losses } from "./compare-reports";

function lossesAfter(name, from, to, folder = "released/f4aad78") {
  const released = readFileSync(`test/surface/${folder}/${name}.txt`, "utf8");
  const edited = released.replaceAll(from, to);
  expect(edited).not.toBe(released);
  return losses(name, released, edited);
}

test.each([
  ["library", "export declare function scriptTypes", "declare function scriptTypes", "scriptTypes is gone"],
  ["library", "    hash(): string;\n", "", ".hash is gone"],
  ["library", "    readonly record?: boolean;\n", "", "SimulationOptions.record is gone"],
  ["library", "readonly record?:", "readonly record:", ".record is required"],
  ["library", "readonly point?:", "readonly frame: string; readonly point?:", ".frame is required"],
  ["library", "readonly time:", "readonly time?:", ".time is optional"],
  ["library", "step(ticks?: number)", "step(ticks: number)", ".step() needs more arguments"],
  ["library", "step(ticks?: number)", "step()", ".step() has lost a parameter"],
  ["library", "add(contents: string | object)", "add(contents: object)", "parameter 1 has lost string"],
  ["library", "recording(): string", "recording(): string | undefined", "result can be undefined"],
  ["library", ' | "stack"', "", 'Fault.kind has lost "stack"'],
  ["library", "    collisionEnd: Contact;\n", "", "SimulationEvents.collisionEnd is gone"],
  ["library", "    readonly trial: boolean;\n", "", "HostFunction.call(), parameter 2.trial is gone"],
  ["library", "Promise<Simulation>", "Simulation", "result changed from Promise<Simulation>"],
  ["script-api", "declare function fuelLeft(): number;\n", "", "fuelLeft is gone"],
  ["script-api", "declare function vec(all: number): Vec;\n", "", "vec() has lost a parameter"],
  ["script-api", "    hitSelf?: boolean;\n", "", "RangerOptions.hitSelf is gone"],
  ["script-api", "    value: T;", "    readonly value: T;", "output(), result.value is read-only"],
  ["script-api", "only?: readonly Body[]", "only?: Body[]", ".only changed from readonly Body[] to Body[]"],
  ["e2", "abs(complex) number\n", "", "abs(complex) number is gone"],
  ["e2", "abs(complex) number", "abs(complex) complex", "abs(complex) number is gone"],
  ["scene", "whileAwake|whileFrozen", "whileAwake", "bodies.*.collide: whileFrozen is gone"],
  ["scene", "angularDamping: number = 0", "angularDamping: number = 1", "bodies.*.angularDamping = 0 is gone"],
  ["signals", "world.contacts\n", "", "world.contacts is gone"],
  ["routes", "GET /api/project\n", "", "GET /api/project is gone"],
  ["commands", "<paths...>\n  --json\n", "<paths...>\n", "tickchip check --json is gone"],
  ["commands", "init [options] [folder]", "init [options] <folder>", "tickchip init with 0 operands is gone"],
])("the %s report fails when %j becomes %j", (name, from, to, loss) => {
  expect(lossesAfter(name, from, to)).toContainEqual(expect.stringContaining(loss));
});

test.each([
  ["library", /\bProblem\b/g, "Diagnostic"],
  ["library", "step(ticks?: number)", "step(count?: number | string, options?: object)"],
  ["library", "readonly point?:", "readonly frame?: string; readonly point?:"],
  ["library", ' | "stack"', ' | "stack" | "other"'],
  ["script-api", "remove(): void;", "remove(): boolean; clone(): Body;"],
  ["scene", "whileAwake|whileFrozen", "never|whileAwake|whileFrozen"],
  ["commands", "<paths...>\n  --json\n", "[files...]\n  -j, --json\n"],
])("the %s report passes when %s becomes %j", (name, from, to) => {
  expect(lossesAfter(name, from, to)).toEqual([]);
});

test("a generic class may gain a method, although the user passes it back to the library", () => {
  expect(lossesAfter("library", "    hash(): string;\n", "    hash(): string; more(): void;\n", "reports")).toEqual([]);
});

test("a change inside a PromiseLike is found", () => {
  expect(lossesAfter("library-editor", "PromiseLike<ReloadResult>", "PromiseLike<string>", "reports")).not.toEqual([]);
});
