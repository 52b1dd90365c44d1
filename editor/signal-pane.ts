import { element } from "./dom";
import type { Frame } from "./messages";

function format(name: string, value: number | string): string {
  if (typeof value === "string") return value;
  if (name.endsWith(".quota.memory")) return `${Math.round(value / 1024)} KB`;
  return name.endsWith(".quota.fuel") ? String(value) : value.toFixed(2).replace(/^-(0\.00)$/, "$1");
}

/** Live values, a row for each signal. */
export class SignalPane {
  #names = "";
  #cells: HTMLElement[] = [];

  constructor(private readonly list: HTMLElement) {}

  show(signals: Frame["signals"]): void {
    const names = Object.keys(signals);
    if (names.join() !== this.#names) {
      this.#names = names.join();
      this.#cells = names.map((name) => element("dd", { title: name }));
      this.list.replaceChildren(...names.flatMap((name, i) => [element("dt", {}, name), this.#cells[i]]));
    }
    for (const [i, name] of names.entries()) this.#cells[i].textContent = format(name, signals[name]);
  }
}
