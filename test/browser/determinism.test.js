import { resolve } from "node:path";
import { expect, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { hashesOf, PINNED_HASH } from "../support/busy-scene";
import { project } from "../support/cli";
import { RUNAWAYS } from "../support/runaways";
import { runLength } from "../support/soak";
import { openViteApp } from "../support/vite-app";

const TICKS = runLength({ quick: 1000, soak: 10_000 });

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

test("a Chromium worker reaches the pinned hash, Node's hash before and after a restore, and Node's faults on every runaway script", async () => {
  const sources = [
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
  const path = (file) => JSON.stringify(resolve(file));
  const root = project({
    "index.html": `<link rel="icon" href="data:,"><script type="module">
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      globalThis.result = new Promise((done, fail) => { worker.onmessage = ({ data }) => done(data); worker.onerror = fail; });
    </script>`,
    "worker.js": `import { Simulation } from ${path("dist/index.js")}; import { hashesOf, pinnedReport } from ${path("test/support/busy-scene.js")};
      (async () => postMessage([(await pinnedReport(Simulation)).hash, await hashesOf(Simulation, ${TICKS}), await (${faultReport})(Simulation, ${JSON.stringify(sources)})]))();`,
  });
  const page = await openViteApp(root);
  const inNode = [await hashesOf(Simulation, TICKS), await faultReport(Simulation, sources)];
  const [{ hashes, report }] = inNode;
  expect(hashes[1]).toBe(hashes[0]);
  expect([report.ticks, report.chips.first.status, report.signals["first.Hits"] > 0]).toEqual([TICKS, "running", true]);
  expect(await page.evaluate(() => globalThis.result)).toEqual([PINNED_HASH, ...inNode]);
  expect(page.problems).toEqual([]);
});
