/** The keyboard and the mouse while the user drives. */
import type { Driving } from "../workbench/driving";
import { keyName } from "../worker/key-name";

const DEGREES_PER_PIXEL = 0.12;

/** Garry's Mod's names for the keys whose names do not follow from their codes. */
const KEY_NAMES: Readonly<Record<string, string>> = {
  ShiftLeft: "lshift",
  ShiftRight: "rshift",
  ControlLeft: "lcontrol",
  ControlRight: "rcontrol",
  AltLeft: "lalt",
  AltRight: "ralt",
  BracketLeft: "lbracket",
  BracketRight: "rbracket",
  Quote: "apostrophe",
  NumpadAdd: "pad_plus",
  NumpadSubtract: "pad_minus",
  // A browser closes its tab on Ctrl+W, so C also stands for the Control key.
  KeyC: "c lcontrol",
};

/** In the order of the bits of `MouseEvent.buttons`. */
const BUTTON_NAMES = ["mouse_left", "mouse_right", "mouse_middle", "mouse_4", "mouse_5"];

/** A key is named by its place on the keyboard, so W, A, S and D lie together in every layout. */
const gameKeyName = (code: string): string =>
  KEY_NAMES[code] ??
  code
    .replace(/^(Key|Digit|Arrow)/, "")
    .replace("Numpad", "pad_")
    .toLowerCase();

/** A browser may refuse, as it does just after Escape. The user then drives with a visible pointer until the next click. */
export function lockPointer(view: HTMLElement): void {
  Promise.resolve(view.requestPointerLock?.()).catch(() => {});
}

/** Sends all input to the driven player, and none to the page. Returns the function that ends this. */
export function captureInput(view: HTMLElement, driving: Driving, onWheel: (steps: number) => void): () => void {
  const controller = new AbortController();
  const options = { capture: true, passive: false, signal: controller.signal };
  /** The character of each key that is down, by its code. */
  const down = new Map<string, string>();
  let buttons = 0;
  const send = (...extra: string[]): void => {
    const mouse = BUTTON_NAMES.filter((_, bit) => buttons & (1 << bit));
    driving.press({ game: [...[...down.keys()].map(gameKeyName), ...mouse, ...extra], typed: [...down.values()] });
  };
  const take = <Kind extends keyof WindowEventMap>(kind: Kind, handle?: (event: WindowEventMap[Kind]) => void): void =>
    addEventListener(
      kind,
      (event) => {
        event.stopPropagation();
        // Cancelling a pointer event would also suppress its mouse events.
        if (!kind.startsWith("pointer")) event.preventDefault();
        handle?.(event);
      },
      options,
    );
  const setButtons = (event: MouseEvent): void => {
    buttons = event.buttons;
    send();
  };

  take("keydown", ({ code, key, repeat }) => {
    if (code === "Escape") return driving.stop();
    if (repeat) return;
    down.set(code, keyName(key));
    send();
  });
  take("keyup", ({ code }) => {
    // A Mac reports no release for a key that went up while Command was down.
    if (code.startsWith("Meta")) down.clear();
    down.delete(code);
    send();
  });
  take("mousemove", ({ movementX, movementY }) =>
    driving.turnBy(movementY * DEGREES_PER_PIXEL, -movementX * DEGREES_PER_PIXEL),
  );
  take("mousedown", (event) => {
    if (!view.contains(event.target as Node)) return driving.stop();
    if (document.pointerLockElement !== view) lockPointer(view);
    setButtons(event);
  });
  take("mouseup", setButtons);
  take("wheel", ({ deltaY }) => {
    if (deltaY === 0) return;
    onWheel(Math.sign(deltaY));
    send(deltaY < 0 ? "mouse_wheel_up" : "mouse_wheel_down");
    send();
  });
  for (const kind of ["pointerdown", "pointermove", "pointerup", "click", "contextmenu"] as const) take(kind);
  addEventListener("blur", () => driving.stop({ staysSeated: true }), { signal: controller.signal });
  // With the Control key down, the user has probably pressed Ctrl+W to drive, and not to close the tab.
  addEventListener(
    "beforeunload",
    (event) => (down.has("ControlLeft") || down.has("ControlRight")) && event.preventDefault(),
    options,
  );
  // A locked pointer's Escape goes to the browser, and reaches the page only as the loss of the lock.
  document.addEventListener(
    "pointerlockchange",
    () => document.pointerLockElement !== view && driving.stop({ staysSeated: !document.hasFocus() }),
    options,
  );
  return () => {
    controller.abort();
    if (document.pointerLockElement === view) document.exitPointerLock();
  };
}
