// Scenes of many flying chips, which several sections share.
import { readFileSync } from "node:fs";
import { Simulation } from "../../dist/index.js";

export const script = (name, language) => readFileSync(new URL(`scripts/${name}.${language}`, import.meta.url), "utf8");

export const controller = (language) => script("controller", language);

/**
 * Gives each chip its own version of a script, which computes the same values. The versions have different variable names
 * and an unused text of different lengths, so that no two chips' heaps have the same layout.
 */
export function versionsOf(source, language) {
  const declarations = language === "e2" ? /(?<=^@persist .*|local )\b[A-Z]\w*/gm : /(?<=\b(?:const|let) )\w+/g;
  const variables = new RegExp(`(?<![.\\w])(${source.match(declarations).join("|")})\\b`, "g");
  return (i) => {
    const note = `"${"x".repeat((i * 37) % 300)}"`;
    const unused = language === "e2" ? `if (0) { Note = ${note} }` : `globalThis.note = ${note};`;
    return `${source.replace(variables, `$1_${i}`)}${unused}\n`;
  };
}

/** A fleet in which each chip has its own version of a script. */
export const variedFleet = (count, language, name = "controller") =>
  fleet(count, language, versionsOf(script(name, language), language));

/** The body starts tilted, moving and spinning, so that no part of the controller works on zeros. */
export const FLYER = {
  box: [48, 24, 12],
  mass: 100,
  angles: [20, 30, -15],
  vel: [40, -25, 10],
  angVelVector: [30, 20, 50],
};

export const gridPosition = (i, z) => [200 * (i % 100), 200 * Math.floor(i / 100), z];

export const named = (count, prefix, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [prefix + i, make(i)]));

export function fleetScene(count, language, sourceOf = () => controller(language)) {
  const bodies = named(count, "b", (i) => ({ ...FLYER, pos: gridPosition(i, 200) }));
  const chips = named(count, "c", (i) => ({ source: sourceOf(i), language, on: `b${i}` }));
  return { version: 1, bodies, chips };
}

export const fleet = (...args) => Simulation.create(fleetScene(...args));

export function assertNoFault(sim) {
  const fault = Object.values(sim.report().chips).find((chip) => chip.fault)?.fault;
  if (fault) throw new Error(`${fault.file}:${fault.line}: ${fault.message}`);
}
