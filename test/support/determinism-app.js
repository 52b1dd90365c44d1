// A page whose worker runs the same scenes and faulty scripts as Node, so that a test can compare a browser with Node.
import { resolve } from "node:path";
import { expect } from "vitest";
import { Simulation } from "../../runtime/index";
import { hashesOf, PINNED_HASH } from "./busy-scene";
import { project } from "./cli";
import { RUNAWAYS } from "./runaways";

/** The size of a browser's stack differs from Node's, so most of the extra scripts recurse, each by another path. */
const FAULTY_SCRIPTS = [
  ...RUNAWAYS.map(({ source }) => source),
  "function* g() { yield* g(); } g().next();",
  "const p = new Proxy({}, { get: (_, key) => p[key] }); p.x;",
  "const f = async () => { await f(); }; f();",
  "const f = () => [1, 2].sort(f); f();",
  "const f = () => 'a'.replace(/a/, f); f();",
  "class A { constructor() { new A(); } } new A();",
  "const a = []; a.push(a); a.flat(Infinity);",
  "new RegExp('(?:'.repeat(20000));",
  "eval('{'.repeat(20000));",
];

/** Reports each script's fault and fuel. This function's source also runs in the browser. */
async function faultReport(Simulation, sources) {
  const chips = Object.fromEntries(
    sources.map((source, i) => [`c${i}`, { source: `onTick(() => { ${source} });`, language: "js" }]),
  );
  const sim = await Simulation.create({ version: 1, chips });
  sim.step(2);
  const report = sim.report();
  sim.dispose();
  return report;
}

/** Writes the Vite app, and returns its folder. The page's `result` is a promise of what `resultInNode` gives. */
export function determinismApp(ticks) {
  const path = (file) => JSON.stringify(resolve(file));
  return project({
    "index.html": `<link rel="icon" href="data:,"><script type="module">
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      globalThis.result = new Promise((done, fail) => { worker.onmessage = ({ data }) => done(data); worker.onerror = fail; });
    </script>`,
    "worker.js": `import { Simulation } from ${path("dist/index.js")};
      import { hashesOf, pinnedReport } from ${path("test/support/busy-scene.js")};
      const run = async () => [
        (await pinnedReport(Simulation)).hash,
        await hashesOf(Simulation, ${ticks}),
        await (${faultReport})(Simulation, ${JSON.stringify(FAULTY_SCRIPTS)}),
      ];
      run().then(postMessage, (error) => postMessage(String(error)));`,
  });
}

/** The pinned hash, the busy scene's hashes before and after a restore, and the report of the faulty scripts. */
export async function resultInNode(ticks) {
  const busy = await hashesOf(Simulation, ticks);
  const { hashes, report } = busy;
  expect(hashes[1]).toBe(hashes[0]);
  expect([report.ticks, report.chips.first.status, report.signals["first.Hits"] > 0]).toEqual([ticks, "running", true]);
  return [PINNED_HASH, busy, await faultReport(Simulation, FAULTY_SCRIPTS)];
}
