// The sections of the benchmark, in the order in which they run.
export const SECTIONS = [
  "race",
  "workloads",
  "release",
  "edits",
  "scaling",
  "standalone",
  "saves",
  "rapier",
  "memory",
  "endurance",
  "startup",
  "serve",
  "tuning",
  "stalls",
  "hostile",
  "prices",
  "fuel",
  "strain",
  "drift",
  "servos",
  "linearize",
  "margins",
  "walkers",
  "screens",
  "dupes",
  "gates",
  "e2-service",
  "debugger",
  "editor",
];

/** Returns the function that runs a section. A section such as `e2-service` exports it as `e2Service`. */
export async function loadSection(name) {
  const exports = await import(`./${name}.js`);
  return exports[name.replace(/-(.)/g, (_whole, letter) => letter.toUpperCase())];
}
