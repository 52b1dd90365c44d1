import { init } from "@dimforge/rapier3d-compat";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { PADS, TICK_RATE } from "../../docs/game/src/game/arena";
import {
  BUDGET,
  createGame,
  disposeGame,
  resumeGame,
  saveGame,
  scriptsOf,
  stepGame,
} from "../../docs/game/src/game/game";
import { MAX_CARGO, WINNING_SCORE } from "../../docs/game/src/game/match";
import { IS_SOAK } from "../support/soak";
import { faultIn, logOf } from "../support/standalone";

beforeAll(init);

async function owned(promise) {
  const game = await promise;
  onTestFinished(() => disposeGame(game));
  return game;
}

function play(game, seconds) {
  for (let tick = 0; tick < seconds * TICK_RATE; tick++) stepGame(game);
}

const stateOf = ({ match, chips }) => ({
  ...match.state,
  drones: ["red", "blue"].map((team) => match.drone(team).translation()),
  report: chips.report(),
});

test("both starter scripts bank coins, within their shares of the budget", async () => {
  const game = await owned(createGame());
  for (let tick = 0; tick < 15 * TICK_RATE; tick++) {
    stepGame(game);
    for (const { fuel } of Object.values(game.chips.usage())) expect(fuel).toBeLessThan(BUDGET / 3);
  }
  for (const [team, score] of Object.entries(game.match.state.score)) {
    expect(score).toBeGreaterThan(0);
    expect(logOf(game.chips, `${team}Pilot`).at(-1)).toMatch(new RegExp(`^Banked \\d+, for a score of ${score}$`));
  }
  expect(logOf(game.chips, "door")[0]).toMatch(/^Opening 1, for (red|blue)$/);
  expect(Object.values(game.chips.report().chips).map(({ fault }) => fault)).toEqual([undefined, undefined, undefined]);
});

test.runIf(IS_SOAK).each([
  ["red", /SPEED = 150(.*)LOAD = 2/s, "SPEED = 300$1LOAD = 3"],
  ["blue", /Speed = 150(.*)Load = 2/s, "Speed = 300$1Load = 3"],
])("%s wins by following its script's advice, and the match then stops", async (team, pattern, better) => {
  const game = await owned(createGame());
  const source = scriptsOf(game)[`${team}Pilot`].replace(pattern, better);
  expect(game.chips.reload(`${team}Pilot`, source)).toEqual({ ok: true });
  play(game, 300);
  expect(game.match.winner).toBe(team);
  expect(game.match.state.score[team]).toBeGreaterThanOrEqual(WINNING_SCORE);
  expect(game.chips.ticks).toBeLessThan(300 * TICK_RATE);
});

test("a resumed game goes on exactly as the saved one does, while the door's script is waiting", async () => {
  const game = await owned(createGame());
  play(game, 3);
  expect(game.match.isDoorOpen).toBe(true);
  const resumed = await owned(resumeGame(structuredClone(saveGame(game))));
  expect(resumed.chips.resumed).toBe("exact");
  for (const each of [game, resumed]) play(each, 4);
  expect(stateOf(resumed)).toEqual(stateOf(game));
});

test("a save with any damaged or missing part is refused, with the part's name", async () => {
  const { match, chips } = saveGame(await owned(createGame()));
  const flipped = (bytes) => bytes.map((byte, i) => (i === bytes.length >> 1 ? byte ^ 1 : byte));
  const matches = [
    undefined,
    { ...match, world: flipped(match.world) },
    { ...match, world: match.world.subarray(0, -1) },
    { ...match, state: match.state.replace('"red":0', '"red":9') },
  ];
  for (const each of matches)
    await expect(resumeGame({ match: each, chips })).rejects.toThrow("The arena's state is damaged.");
  for (const each of [flipped(chips), chips.subarray(0, -1)])
    await expect(resumeGame({ match, chips: each })).rejects.toThrow(/^The chips' state.*(damaged|cut)/);
});

test("no push gets a drone through a shut door, and a drone cannot open the door itself", async () => {
  const game = await owned(
    createGame({
      redPilot: "onTick(() => body().applyForce(vec(0, 200, 47).sub(body().pos()).mul(1e6)));",
      bluePilot: "event tick() {\n setDoor(1)\n}",
      door: "",
    }),
  );
  play(game, 2);
  expect(faultIn(game.chips, "redPilot")).toBeUndefined();
  expect(game.match.drone("red").translation().z).toBeGreaterThan(0);
  expect(game.match.drone("red").translation().z).toBeLessThan(1);
  expect(faultIn(game.chips, "bluePilot")).toMatchObject({ line: 2, message: expect.stringContaining("Try knock()") });
  expect(game.match.isDoorOpen).toBe(false);
});

test("a drone takes only coins in reach, up to a full hold, and the handle of a taken coin is stale", async () => {
  const red = `const { coin } = coins()[0];
    onTick(() => { print(coin.isValid()); if (coin.isValid()) coin.grab(); });`;
  const game = await owned(createGame({ redPilot: red, bluePilot: "", door: "" }));
  const { match, chips } = game;
  const moveTo = (pos) => match.drone("red").setTranslation(pos, true);
  stepGame(game);
  moveTo(match.state.coins[0].pos);
  stepGame(game);
  stepGame(game);
  expect(logOf(chips, "redPilot")).toEqual(["true", "true", "false"]);

  for (const coin of match.state.coins) {
    moveTo(coin.pos);
    match.grab("red", coin);
  }
  expect(match.state.cargo.red).toHaveLength(MAX_CARGO);
  const points = match.state.cargo.red.reduce((sum, value) => sum + value);
  moveTo(PADS.blue);
  expect(match.bank("red")).toBe(0);
  moveTo(PADS.red);
  expect([match.bank("red"), match.state.score.red, match.state.cargo.red]).toEqual([points, points, []]);
});

test("three runaways at once all fault on their lines", async () => {
  const loop = "onTick(() => {\n  for (let i = 0; ; i++) Math.sqrt(i);\n});";
  const game = await owned(createGame({ redPilot: loop, bluePilot: "event tick() {\n  while (1) {}\n}", door: loop }));
  play(game, 0.5);
  for (const chip of ["redPilot", "bluePilot", "door"])
    expect(faultIn(game.chips, chip), chip).toMatchObject({ kind: "fuel", line: 2 });
});

test("a runaway faults on its line, and the other drone runs in every tick", async () => {
  const red = "after(0.1, () => {\n  for (let i = 0; ; i++) Math.sqrt(i);\n});";
  const blue = "@outputs Runs\nevent tick() { Runs++ }";
  const game = await owned(createGame({ redPilot: red, bluePilot: blue, door: "" }));
  play(game, 0.5);
  expect(faultIn(game.chips, "redPilot")).toMatchObject({ kind: "fuel", line: 2 });
  expect(game.chips.signal("bluePilot.Runs")).toBe(TICK_RATE / 2);
});
