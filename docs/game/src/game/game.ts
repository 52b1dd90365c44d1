/** Joins a match and its chips: creates them, steps them together, and saves them together. */
import type { RigidBody } from "@dimforge/rapier3d-compat";
import { ChipRuntime } from "tickchip/chips";
import { rapierPhysics } from "tickchip/rapier";
import bluePilot from "../../scripts/blue.e2?raw";
import door from "../../scripts/door.ts?raw";
import redPilot from "../../scripts/red.ts?raw";
import { createApi } from "./api";
import { TEAMS, TICK_RATE } from "./arena";
import { Match, type MatchSave } from "./match";

/** The fuel of all chips together in one tick. Each of the three owners is sure of a third. */
export const BUDGET = 900_000;

/** `hard` is under half the budget, so an endless loop gets a fault with its line, and is not merely put off for ever. */
const QUOTA = { soft: 200_000, hard: 400_000 };

/** In units/s. A script can push as hard as it likes, so this limit keeps a drone from tunnelling through a wall. */
const SPEED_LIMIT = 400;

export const STARTER_SCRIPTS = { redPilot, bluePilot, door };

export type ChipName = keyof typeof STARTER_SCRIPTS;

export interface GameSave {
  readonly match: MatchSave;
  readonly chips: Uint8Array;
}

export type Game = Awaited<ReturnType<typeof createGame>>;

function optionsFor(match: Match) {
  // Rapier's snapshot does not hold `userData`, so a body is known by its handle. A drone has its owner's name.
  const teamOf = (body: RigidBody) => TEAMS.find((team) => match.state.handles.drones[team] === body.handle);
  const physics = rapierPhysics(match.world, { nameOf: teamOf, ownerOf: teamOf, speedLimit: SPEED_LIMIT });
  return { tickRate: TICK_RATE, api: createApi(match, physics), physics, budget: BUDGET, quota: QUOTA };
}

export async function createGame(scripts = STARTER_SCRIPTS) {
  const match = Match.create();
  const options = optionsFor(match);
  const chips = await ChipRuntime.create(options);
  chips.add("redPilot", { source: scripts.redPilot, owner: "red", on: "red" });
  chips.add("bluePilot", { source: scripts.bluePilot, language: "e2", owner: "blue", on: "blue" });
  chips.add("door", { source: scripts.door, owner: "vault" });
  return { match, chips, api: options.api };
}

/** The scripts that the chips are running. */
export function scriptsOf({ chips }: Game): typeof STARTER_SCRIPTS {
  const sourceOf = (chip: ChipName) => chips.inspect(chip)?.source ?? "";
  return { redPilot: sourceOf("redPilot"), bluePilot: sourceOf("bluePilot"), door: sourceOf("door") };
}

export function stepGame({ match, chips }: Game): void {
  if (match.winner) return;
  chips.step();
  match.world.step();

  for (const by of match.state.knocks.splice(0)) chips.emit("door", "knocked", { by });
  for (const team of TEAMS) {
    const points = match.bank(team);
    if (points > 0) chips.emit(`${team}Pilot`, "banked", { points, score: match.state.score[team] });
  }
}

export const saveGame = ({ match, chips }: Game): GameSave => ({ match: match.save(), chips: chips.save() });

/** The match is resumed first, because the chips look for their bodies in its world. */
export async function resumeGame(save: GameSave): Promise<Game> {
  const match = Match.resume(save.match);
  const options = optionsFor(match);
  try {
    // Trust only a save that the game itself wrote. For a file from another player, leave `trusted` out.
    const chips = await ChipRuntime.resume(save.chips, { ...options, name: "The chips' state", trusted: true });
    return { match, chips, api: options.api };
  } catch (error) {
    match.world.free();
    throw error;
  }
}

export function disposeGame({ match, chips }: Game): void {
  chips.dispose();
  match.world.free();
}
