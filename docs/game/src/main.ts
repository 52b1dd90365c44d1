/** Starts the page: the game loop, the editor, and the buttons. */
import { init } from "@dimforge/rapier3d-compat";
import { mountEditor } from "tickchip/editor";
import {
  type ChipName,
  createGame,
  disposeGame,
  type Game,
  resumeGame,
  STARTER_SCRIPTS,
  saveGame,
  scriptsOf,
  stepGame,
} from "./game/game";
import { element, setText } from "./page/elements";
import { startLoop } from "./page/loop";
import { showScoreboard } from "./page/scoreboard";
import { hasAnotherTabSaved, readEdit, readSave, writeEdit, writeSave } from "./page/storage";
import { createView } from "./page/view";

const GOAL = "Scripts fly both drones. Edit one, and press Run to make your team win.";

function showStatus(text: string, isError = false): void {
  setText("status", text);
  element("status").classList.toggle("error", isError);
}

/** Shows how an action ended. An action that fails leaves the game and the save as they were. */
async function report(action: () => Promise<string>): Promise<void> {
  await action().then(showStatus, ({ message }: Error) => showStatus(message, true));
}

// The status line also shows a failure to start, as in a browser that has no WebGL.
addEventListener("error", ({ error }) => error && showStatus(error.message, true));

await init();
let game = await createGame();
let chip: ChipName = "redPilot";

const editor = mountEditor(element("editor"), {
  chips: game.chips,
  chip,
  api: game.api,
  theme: "dark",
  source: readEdit(chip),
  onChange: writeEdit,
  // An earlier message, such as "Saved", does not hold for the new script.
  onReload: ({ ok }) => ok && showStatus(GOAL),
});

/** The editor shows the player's last edit, so neither a page reload nor an older save loses that text. */
const updateEditor = () => editor.update({ chips: game.chips, chip, source: readEdit(chip) });

const tabs = element("tabs").querySelectorAll<HTMLButtonElement>("button[value]");
for (const tab of tabs) {
  tab.onclick = () => {
    for (const other of tabs) other.ariaCurrent = String(other === tab);
    chip = tab.value as ChipName;
    updateEditor();
  };
}

function replaceGame(next: Game): void {
  disposeGame(game);
  game = next;
  updateEditor();
}

async function load(textIfNone = "There is no saved match yet."): Promise<string> {
  const saved = await readSave();
  if (!saved) return textIfNone;
  const resumed = await resumeGame(saved).catch(({ message }: Error) => {
    throw new Error(`The saved match was not loaded. ${message}`);
  });
  replaceGame(resumed);
  return game.chips.resumed === "exact" ? "Loaded the saved match." : "Loaded the saved match. The scripts restarted.";
}

async function save(): Promise<string> {
  if ((await hasAnotherTabSaved()) && !confirm("Another tab has saved a match. Replace that save?"))
    return "Not saved. Load opens the other tab's match.";
  await writeSave(saveGame(game));
  return "Saved. The match goes on from here when you come back.";
}

async function restart(): Promise<string> {
  replaceGame(await createGame(scriptsOf(game)));
  return "A new match has started, with the same scripts.";
}

async function starter(): Promise<string> {
  writeEdit(STARTER_SCRIPTS[chip], chip);
  updateEditor();
  editor.focus();
  return "The editor has the starter script. Run starts it, and Ctrl+Z brings yours back.";
}

for (const [id, action] of Object.entries({ load, save, restart, starter })) element(id).onclick = () => report(action);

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
await report(() => load(GOAL));
