import type { Tools } from "./tools";

interface Shortcut {
  /** With Ctrl, Alt and Shift in that order, and the key by its place. */
  readonly keys: readonly string[];
  readonly does: string;
  /** It is not for while text is being typed. */
  readonly outsideText?: boolean;
  run(tools: Tools): unknown;
}

function flip(state: { value: boolean }): void {
  state.value = !state.value;
}

const inBuild = (act: (tools: Tools) => void) => (tools: Tools) => tools.bench.panel.value === "build" && act(tools);

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ["Ctrl+S", "Ctrl+Enter"], does: "Save, and reload in flight", run: ({ bench }) => bench.apply() },
  { keys: ["Ctrl+Shift+Enter"], does: "Rewind and compare", run: ({ bench }) => bench.compare() },
  { keys: ["Alt+P"], does: "Pause or play", run: ({ bench }) => flip(bench.player.paused) },
  { keys: ["Alt+Comma"], does: "One tick back", run: ({ bench }) => bench.player.nudge(-1) },
  { keys: ["Alt+Period"], does: "One tick on", run: ({ bench }) => bench.player.nudge(1) },
  { keys: ["Alt+Minus"], does: "Slower", run: ({ bench }) => bench.player.changeSpeed(-1) },
  { keys: ["Alt+Equal"], does: "Faster", run: ({ bench }) => bench.player.changeSpeed(1) },
  { keys: ["Alt+R"], does: "Restart", run: ({ bench }) => bench.open() },
  { keys: ["Ctrl+B"], does: "Show or hide the files", run: ({ showsFiles }) => flip(showsFiles) },
  { keys: ["Ctrl+Z"], does: "Undo, in Build", outsideText: true, run: inBuild(({ builder }) => builder.undo()) },
  {
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    does: "Redo, in Build",
    outsideText: true,
    run: inBuild(({ builder }) => builder.redo()),
  },
  {
    keys: ["Ctrl+D"],
    does: "Duplicate, in Build",
    outsideText: true,
    run: inBuild(({ builder }) => builder.duplicate()),
  },
  { keys: ["Delete"], does: "Remove, in Build", outsideText: true, run: inBuild(({ builder }) => builder.remove()) },
];

function nameOf({ ctrlKey, metaKey, altKey, shiftKey, code, key }: KeyboardEvent): string {
  // With Ctrl a letter goes by what is printed on it; with Alt, a Mac would print another sign.
  const own = !altKey && /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^Key|^Numpad(?=Enter)/, "");
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", own].filter(Boolean).join("+");
}

/** It returns the function that stops it. */
export function watchShortcuts(tools: Tools): () => void {
  const onKey = (event: KeyboardEvent): void => {
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(nameOf(event)));
    const inText = (event.target as Element).closest?.("input, textarea, select, .monaco-editor");
    if (!shortcut || (shortcut.outsideText && inText)) return;
    event.preventDefault();
    event.stopPropagation();
    shortcut.run(tools);
  };
  addEventListener("keydown", onKey, { capture: true });
  return () => removeEventListener("keydown", onKey, { capture: true });
}
