import type { Page } from "./protocol";

/** Handles Ctrl+S, Ctrl+Enter and Escape. No other key that is pressed in the frame reaches the game. */
export function listenForKeys(page: Page, run: () => void): void {
  /** The codes of the keys that went down in the frame. */
  const pressed = new Set<string>();
  addEventListener("blur", () => pressed.clear());

  function onKeyDown(event: KeyboardEvent): void {
    if (!event.repeat) pressed.add(event.code);
    // On a layout without Latin letters, the shortcut is the key in the place of S.
    const isS = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() === "s" : event.code === "KeyS";
    // AltGr arrives as Ctrl+Alt, and types a letter.
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || !(isS || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) run();
  }

  /** A key that was held when the focus came here would otherwise stay down in the game. */
  function onKeyUp({ key, code, keyCode, location }: KeyboardEvent): void {
    if (!pressed.delete(code)) page.releaseKey({ key, code, keyCode, location, bubbles: true, composed: true });
  }

  addEventListener("keydown", onKeyDown, { capture: true });
  addEventListener("keyup", onKeyUp, { capture: true });
  // Monaco takes Escape first if it has something to close.
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !event.isComposing) page.escape();
  });
}
