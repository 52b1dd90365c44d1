import { KINDS } from "../../runtime/scene/index";
import type { BuildServices } from "../build/context";
import { showsFileTree } from "../storage/preferences";
import type { Debugging } from "../workbench/debugging";

interface Shortcut {
  /** Modifiers come in the order Ctrl, Alt, Shift. A key other than a letter is named by its `KeyboardEvent.code`. */
  readonly keys: readonly string[];
  readonly description: string;
  /**
   * If this is absent, the shortcut always applies. Where a shortcut does not apply, the key keeps its default action.
   */
  applies?(services: BuildServices, target: Element): boolean;
  run(services: BuildServices): unknown;
}

function toggle(state: { value: boolean }): void {
  state.value = !state.value;
}

const TEXT_INPUTS = 'input:not([type="checkbox"], [type="color"], [type="range"]), textarea, .monaco-editor, dialog';

const inBuild = ({ workbench }: BuildServices, target: Element): boolean =>
  workbench.panel.value === "build" && !target.closest?.(TEXT_INPUTS);

const canUndo = ({ workbench }: BuildServices, target: Element): boolean =>
  ["build", "control"].includes(workbench.panel.value) && !target.closest?.(TEXT_INPUTS);

/** While the simulation runs, the same keys may be bound to keyboard parts. */
const inPausedBuild = (services: BuildServices, target: Element): boolean =>
  inBuild(services, target) && services.workbench.playback.paused.value;

/** Outside the code pane, the function keys stay the browser's until the user starts to debug. */
const inDebugger = ({ workbench }: BuildServices, target: Element): boolean =>
  workbench.panel.value !== "build" && (workbench.debugging.isActive.value || Boolean(target.closest?.(".code")));

const whileDebugging = ({ workbench }: BuildServices): boolean =>
  workbench.panel.value !== "build" && workbench.debugging.isActive.value;

const debugShortcut = (
  keys: string[],
  description: string,
  run: (debugging: Debugging) => void,
  applies: Shortcut["applies"] = inDebugger,
): Shortcut => ({ keys, description, applies, run: ({ workbench }) => run(workbench.debugging) });

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ["Ctrl+S", "Ctrl+Enter"], description: "Save and hot-reload", run: ({ workbench }) => workbench.apply() },
  { keys: ["Ctrl+Shift+Enter"], description: "Rewind and compare", run: ({ workbench }) => workbench.compare() },
  { keys: ["Alt+P"], description: "Pause or play", run: ({ workbench }) => toggle(workbench.playback.paused) },
  { keys: ["Alt+Comma"], description: "One tick back", run: ({ workbench }) => workbench.playback.seekBy(-1) },
  { keys: ["Alt+Period"], description: "One tick forward", run: ({ workbench }) => workbench.playback.seekBy(1) },
  { keys: ["Alt+Minus"], description: "Slower", run: ({ workbench }) => workbench.playback.changeSpeed(-1) },
  { keys: ["Alt+Equal"], description: "Faster", run: ({ workbench }) => workbench.playback.changeSpeed(1) },
  { keys: ["Alt+R"], description: "Restart", run: ({ workbench }) => workbench.restart() },
  { keys: ["Ctrl+B"], description: "Show or hide the files", run: () => toggle(showsFileTree) },
  debugShortcut(
    ["F9"],
    "Add or remove a breakpoint",
    (debugging) => debugging.toggleBreakpoint(debugging.cursor),
    () => true,
  ),
  debugShortcut(
    ["Shift+F9"],
    "Edit a breakpoint's condition, hit count or log message",
    (debugging) => debugging.editBreakpoint(debugging.cursor),
    () => true,
  ),
  debugShortcut(["F5"], "Continue to the next breakpoint", (debugging) => debugging.continue()),
  debugShortcut(["Alt+F5"], "Run backwards to the previous breakpoint", (debugging) =>
    debugging.move("reverseContinue"),
  ),
  debugShortcut(["F6"], "Pause the debugger", (debugging) => debugging.pause(), whileDebugging),
  debugShortcut(["F10"], "Step over", (debugging) => debugging.move("stepOver")),
  debugShortcut(["F11"], "Step into", (debugging) => debugging.move("stepInto")),
  debugShortcut(["Shift+F11"], "Step out", (debugging) => debugging.move("stepOut")),
  debugShortcut(["Shift+F10", "Alt+F10"], "Step back", (debugging) => debugging.move("stepBack"), whileDebugging),
  debugShortcut(["Alt+F11"], "Step back into a call", (debugging) => debugging.move("stepBackInto"), whileDebugging),
  debugShortcut(["Shift+F5"], "Stop debugging", (debugging) => debugging.end(), whileDebugging),
  debugShortcut(["Ctrl+Shift+F5"], "Restart and continue", (debugging) => debugging.restart(), whileDebugging),
  {
    keys: ["Ctrl+Z"],
    description: "Undo, in Build and Control",
    applies: canUndo,
    run: ({ builder }) => builder.transactions.undoOrRedo("undo"),
  },
  {
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    description: "Redo, in Build and Control",
    applies: canUndo,
    run: ({ builder }) => builder.transactions.undoOrRedo("redo"),
  },
  {
    keys: ["Ctrl+D"],
    description: "Duplicate, in Build",
    applies: inPausedBuild,
    run: ({ builder }) => builder.duplicate(),
  },
  {
    keys: ["Ctrl+A"],
    description: "Select everything, in Build",
    applies: inPausedBuild,
    run: ({ builder }) =>
      builder.selected.set(KINDS.flatMap((kind) => Object.keys(builder.scene.value?.[kind] ?? {})).reverse()),
  },
  { keys: ["Delete"], description: "Remove, in Build", applies: inPausedBuild, run: ({ builder }) => builder.remove() },
];

function shortcutNameOf({ ctrlKey, metaKey, altKey, shiftKey, code, key }: KeyboardEvent): string {
  // A letter is identified by its character, so that it follows the keyboard layout. With Alt the key's code is used,
  // because a Mac produces a different character.
  const keyName = !altKey && /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^Key|^Numpad(?=Enter)/, "");
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", keyName].filter(Boolean).join("+");
}

/** Returns the function that removes the listener. */
export function watchShortcuts(services: BuildServices): () => void {
  const onKey = (event: KeyboardEvent): void => {
    if (services.workbench.driving.player.value) return;
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(shortcutNameOf(event)));
    if (!shortcut || shortcut.applies?.(services, event.target as Element) === false) return;
    event.preventDefault();
    event.stopPropagation();
    shortcut.run(services);
  };
  addEventListener("keydown", onKey, { capture: true });
  return () => removeEventListener("keydown", onKey, { capture: true });
}
