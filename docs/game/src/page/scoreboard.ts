/** Shows the score, the clock, and each owner's use of the budget. */
import { TEAMS, TICK_RATE } from "../game/arena";
import { BUDGET, type ChipName, type Game } from "../game/game";
import { WINNING_SCORE } from "../game/match";
import { element, setText } from "./elements";

const CHIPS_BY_OWNER: Record<string, ChipName> = { red: "redPilot", blue: "bluePilot", vault: "door" };

export function showScoreboard({ match, chips }: Game): void {
  const seconds = Math.floor(chips.ticks / TICK_RATE);
  setText("clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  setText("goal", `First to ${WINNING_SCORE}`);
  for (const team of TEAMS) setText(`score-${team}`, String(match.state.score[team]));

  setText("winner-name", `${match.winner} wins`);
  Object.assign(element("winner"), { hidden: !match.winner, className: match.winner ?? "" });

  const usage = Object.entries(chips.usage());
  setText("budget-total", `Budget: ${BUDGET.toLocaleString("en")}`);
  for (const [owner, { fuel, putOff }] of usage) {
    const isHalted = Boolean(chips.inspect(CHIPS_BY_OWNER[owner])?.fault);
    setText(`fuel-${owner}`, isHalted ? "halted" : putOff > 0 ? "over its share" : fuel.toLocaleString("en"));
    element(`fuel-${owner}`).classList.toggle("error", isHalted);
    // A full meter is the owner's equal share. An owner can use more while the others use less.
    element<HTMLProgressElement>(`meter-${owner}`).value = fuel / (BUDGET / usage.length);
  }
}
