/** Turns the game's key bindings into `keyboard` parts. */
import type { Entry, SceneBuilder, Terminal } from "./scene-builder";

const DIGITS = [..."0123456789"];

/** The browser's name for each of Source's key codes from 1. The number pad types the same characters as the main keys. */
const KEY_NAMES = [
  ...DIGITS,
  ..."abcdefghijklmnopqrstuvwxyz",
  ...DIGITS,
  ..."/ * - + Enter . [ ] ; ' ` , . / \\ - = Enter Space Backspace Tab CapsLock NumLock Escape ScrollLock".split(" "),
  ..."Insert Delete Home End PageUp PageDown Pause Shift Shift Alt Alt Control Control Meta Meta ContextMenu".split(
    " ",
  ),
  ..."ArrowUp ArrowLeft ArrowDown ArrowRight".split(" "),
  ...Array.from({ length: 12 }, (_, i) => `F${i + 1}`),
];

/** The devices that share a binding share its parts. */
export class KeyBindings {
  readonly #signals = new Map<string, string | undefined>();

  constructor(private readonly scene: SceneBuilder) {}

  /** The browser's name for a key code. The code 0 is an unbound key. */
  nameOf(code: number | undefined, place: string): string | undefined {
    const name = code === undefined ? undefined : KEY_NAMES[code - 1];
    if (code && !name) this.scene.output.report.drop(place, "A binding to the mouse or a joystick is not supported.");
    return name;
  }

  /** Wires an input to be 1 while the first key is down, and −1 while the second is. */
  bind(
    terminal: Terminal | undefined,
    input: string,
    place: string,
    codes: (number | undefined)[],
    toggle = false,
  ): void {
    const source = terminal && this.signalOf(place, codes, toggle);
    if (source) this.scene.addWire(`${terminal.name}.${input}`, source);
  }

  signalOf(place: string, codes: (number | undefined)[], toggle: boolean): string | undefined {
    const [first, second] = codes.map((code) => this.nameOf(code, place));
    const [plus, minus] = [first, second].map(
      (key) => key && this.#part(`key_${key}${toggle ? "_toggle" : ""}`, "keyboard", { key, toggle }),
    );
    if (!minus) return plus;
    const name = `keys_${first ?? "none"}_${second}${toggle ? "_toggle" : ""}`;
    const difference = this.#part(name, "gate", { action: "-" }) as string;
    if (plus) this.scene.addWire(difference.replace(/Out$/, "A"), plus);
    this.scene.addWire(difference.replace(/Out$/, "B"), minus);
    return difference;
  }

  #part(stem: string, type: string, settings: Entry): string | undefined {
    if (!this.#signals.has(stem)) {
      const name = this.scene.output.names.claim(stem, "key");
      this.scene.addDevice("parts", name, name, { type }, settings);
      this.#signals.set(stem, `${name}.Out`);
    }
    return this.#signals.get(stem);
  }
}
