import { expect } from "vitest";
import { faultOf, SPACE, simulate } from "../support/simulation";

/** An E2 chip whose wirelink `S` is the screen `panel`. */
export const e2Chip = (source, more) => ({
  on: "base",
  language: "e2",
  source: `@inputs S:wirelink\n${source}`,
  inputs: { S: "panel" },
  ...more,
});

/** The screen is 48 units wide, is centred on (50, 0, 64), and faces the origin. */
export const sceneWith = (chips, { panel, parts, bodies, ...rest } = {}) => ({
  world: SPACE,
  bodies: { base: { box: [4, 48, 48], pos: [53, 0, 64], frozen: true }, ...bodies },
  parts: { panel: { type: "screen", on: "base", at: [-3, 0, 0], direction: [-1, 0, 0], ...panel }, ...parts },
  chips,
  ...rest,
});

/** A player at the origin, whose eye is level with the screen's centre. */
export const VIEWER = { type: "player", gravity: 0 };

export async function drawnBy(source, setup) {
  const sim = await simulate(sceneWith({ chip: e2Chip(source) }, setup));
  expect(faultOf(sim)).toBeUndefined();
  return sim;
}

export const itemsOf = (sim, camera) => sim.screens(camera)[0].items;

export const printedBy = (sim, chip = "chip") =>
  sim.inspect(chip).log.flatMap(({ level, text }) => (level === "warning" ? [] : text));

export const warningsOf = (sim, chip = "chip") =>
  sim.inspect(chip).log.flatMap(({ level, text }) => (level === "warning" ? text : []));
