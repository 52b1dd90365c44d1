/** Starts the page: the game loop, the editor, and the buttons. */
import { init } from "@dimforge/rapier3d-compat";
import { get, set } from "idb-keyval";
import { mountEditor } from "tickchip/editor";
import {
  createGame,
  disposeGame,
  type Game,
  type GameSave,
  resumeGame,
  saveGame,
  scriptsOf,
  stepGame,
} from "./game/game";
import { element, setText } from "./page/elements";
import { startLoop } from "./page/loop";
import { showScoreboard } from "./page/scoreboard";
import { createView } from "./page/view";

/** The save's key in IndexedDB, which stores byte arrays as they are. */
const SAVE_KEY = "coin-vault";

await init();
let game = await createGame();

const editor = mountEditor(element("editor"), { chips: game.chips, chip: "redPilot", api: game.api, theme: "dark" });
const tabs = element("tabs").querySelectorAll("button");
for (const tab of tabs) {
  tab.onclick = () => {
    for (const other of tabs) other.ariaCurrent = String(other === tab);
    editor.update({ chip: tab.value });
  };
}

function replaceGame(next: Game): void {
  editor.update({ chips: next.chips });
  disposeGame(game);
  game = next;
}

/** Shows how an action ended. An action that fails leaves the game and the save as they were. */
async function report(action: () => Promise<string>): Promise<void> {
  setText("status", await action().catch((error: Error) => `That failed. ${error.message}`));
}

async function load(): Promise<string> {
  const saved = await get<GameSave>(SAVE_KEY);
  if (!saved) return "No saved match yet. Improve a script, and bank the vault's coins first.";
  replaceGame(await resumeGame(saved));
  return game.chips.resumed === "exact" ? "Loaded the saved match." : "Loaded the saved match. The scripts restarted.";
}

async function save(): Promise<string> {
  await set(SAVE_KEY, saveGame(game));
  return "Saved. The match goes on from here when you come back.";
}

async function restart(): Promise<string> {
  replaceGame(await createGame(scriptsOf(game)));
  return "A new match has started, with the same scripts.";
}

for (const [id, action] of Object.entries({ load, save, restart })) element(id).onclick = () => report(action);
await report(load);

const fast = element("fast");
fast.onclick = () => {
  fast.ariaPressed = String(fast.ariaPressed !== "true");
};

const draw = createView(element("view"));
startLoop({
  speed: () => (fast.ariaPressed === "true" ? 5 : 1),
  tick: () => stepGame(game),
  draw(seconds) {
    draw(game.match, seconds);
    showScoreboard(game);
  },
});
