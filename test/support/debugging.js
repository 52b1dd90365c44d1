import { expect, onTestFinished } from "vitest";
import { Debugger } from "../../runtime/debug/index";
import { History, TrackedFiles } from "../../runtime/history/index";
import { SLAB, SPACE, simulate } from "./simulation";

export const historyOf = (sim, files = new TrackedFiles({}), commands = [], afterStep = () => {}) =>
  new History(sim, files, { commands }, { beforeStep() {}, afterStep, replayEnded() {}, releases: () => [] });

/** A debugger on a history, with functions that drive it. */
export async function attach(sim, history = historyOf(sim)) {
  const dbg = await Debugger.attach(sim, history);
  const output = [];
  /** Runs a motion to its end, in small slices as a front does. */
  const go = (motion, { endTick = 200, ...rest } = {}) => {
    for (let request = { motion, ...rest }; ; request = {}) {
      const result = dbg.run({ ...request, maxTicks: 7, endTick });
      output.push(...result.output);
      if (result.stop) return result.stop;
    }
  };
  const byName = (reference) => Object.fromEntries(dbg.variables(reference).map((each) => [each.name, each]));
  const valuesOf = (reference) => Object.fromEntries(dbg.variables(reference).map(({ name, value }) => [name, value]));
  const scopeReference = (name, frame = 0) => dbg.scopes(frame).find((each) => each.name === name)?.reference;
  return {
    sim,
    history,
    dbg,
    output,
    go,
    byName,
    valuesOf,
    scopeReference,
    scope: (name, frame) => valuesOf(scopeReference(name, frame)),
    /** The lines at which a motion stops when it is repeated. */
    lines: (motion, count) => Array.from({ length: count }, () => go(motion).frames[0]?.line),
    watch(expression, frame) {
      const result = dbg.evaluate(expression, frame);
      expect(result.error).toBeUndefined();
      return result.value;
    },
  };
}

/** Debugs a scene whose chip `chip` runs the first of `scripts`, on a slab in empty space. A script is a list of lines. */
export async function debugging(scripts, { scene, chip, options } = {}) {
  const files = new TrackedFiles(
    Object.fromEntries(Object.entries(scripts).map(([name, lines]) => [name, lines.join("\n")])),
  );
  const chips = { chip: { script: Object.keys(scripts)[0], on: "base", ...chip }, ...scene?.chips };
  const sim = await simulate(
    { world: SPACE, bodies: { base: SLAB }, ...scene, chips },
    { files: files.read, record: true, ...options },
  );
  const session = await attach(sim, historyOf(sim, files));
  onTestFinished(() => session.dbg.detach());
  return session;
}

/** A stop's frames as `name file:line`. */
export const stackOf = ({ frames }) => frames.map(({ name, file, line }) => `${name} ${file}:${line}`);
