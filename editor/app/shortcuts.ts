import type { BuildServices } from "../build/context";
import { showsFileTree } from "../storage/preferences";

interface Shortcut {
  /** With Ctrl, Alt and Shift in that order, and the key by its place. */
  readonly keys: readonly string[];
  readonly does: string;
  /** Without this, the shortcut always applies. Where it does not apply, the key keeps its ordinary meaning. */
  applies?(services: BuildServices, target: Element): boolean;
  run(services: BuildServices): unknown;
}

function flip(state: { value: boolean }): void {
  state.value = !state.value;
}

const TAKES_KEYS = 'input:not([type="checkbox"], [type="color"], [type="range"]), textarea, .monaco-editor, dialog';

const inBuild = ({ workbench }: BuildServices, target: Element): boolean =>
  workbench.panel.value === "build" && !target.closest?.(TAKES_KEYS);

/** While the world runs, these keys may be driving it. */
const inPausedBuild = (services: BuildServices, target: Element): boolean =>
  inBuild(services, target) && services.workbench.playback.paused.value;

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ["Ctrl+S", "Ctrl+Enter"], does: "Save, and reload in flight", run: ({ workbench }) => workbench.apply() },
  { keys: ["Ctrl+Shift+Enter"], does: "Rewind and compare", run: ({ workbench }) => workbench.compare() },
  { keys: ["Alt+P"], does: "Pause or play", run: ({ workbench }) => flip(workbench.playback.paused) },
  { keys: ["Alt+Comma"], does: "One tick back", run: ({ workbench }) => workbench.playback.nudge(-1) },
  { keys: ["Alt+Period"], does: "One tick on", run: ({ workbench }) => workbench.playback.nudge(1) },
  { keys: ["Alt+Minus"], does: "Slower", run: ({ workbench }) => workbench.playback.changeSpeed(-1) },
  { keys: ["Alt+Equal"], does: "Faster", run: ({ workbench }) => workbench.playback.changeSpeed(1) },
  { keys: ["Alt+R"], does: "Restart", run: ({ workbench }) => workbench.restart() },
  { keys: ["Ctrl+B"], does: "Show or hide the files", run: () => flip(showsFileTree) },
  {
    keys: ["Ctrl+Z"],
    does: "Undo, in Build",
    applies: inBuild,
    run: ({ builder }) => builder.transactions.undoOrRedo("undo"),
  },
  {
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    does: "Redo, in Build",
    applies: inBuild,
    run: ({ builder }) => builder.transactions.undoOrRedo("redo"),
  },
  { keys: ["Ctrl+D"], does: "Duplicate, in Build", applies: inPausedBuild, run: ({ builder }) => builder.duplicate() },
  { keys: ["Delete"], does: "Remove, in Build", applies: inPausedBuild, run: ({ builder }) => builder.remove() },
];

function nameOf({ ctrlKey, metaKey, altKey, shiftKey, code, key }: KeyboardEvent): string {
  // With Ctrl a letter goes by what is printed on it; with Alt, a Mac would print another sign.
  const own = !altKey && /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^Key|^Numpad(?=Enter)/, "");
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", own].filter(Boolean).join("+");
}

/** It returns the function that stops it. */
export function watchShortcuts(services: BuildServices): () => void {
  const onKey = (event: KeyboardEvent): void => {
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(nameOf(event)));
    if (!shortcut || shortcut.applies?.(services, event.target as Element) === false) return;
    event.preventDefault();
    event.stopPropagation();
    shortcut.run(services);
  };
  addEventListener("keydown", onKey, { capture: true });
  return () => removeEventListener("keydown", onKey, { capture: true });
}
