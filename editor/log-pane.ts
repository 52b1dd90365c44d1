import type { Fault } from "../runtime/index";
import { element } from "./dom";
import type { LogEntry } from "./messages";

const MAX_ROWS = 500;

/** What the chips have printed. It follows the newest line unless the user has scrolled up. */
export class LogPane {
  constructor(
    private readonly list: HTMLElement,
    private readonly reveal: (fault: Fault) => void,
  ) {}

  add(entries: readonly LogEntry[]): void {
    if (entries.length === 0) return;
    const { list } = this;
    const following = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
    list.append(...entries.map((entry) => this.#row(entry)));
    while (list.childElementCount > MAX_ROWS) list.firstElementChild?.remove();
    if (following) list.scrollTop = list.scrollHeight;
  }

  clear(): void {
    this.list.replaceChildren();
  }

  #row({ time, chip, level, text, fault }: LogEntry): HTMLElement {
    const place = fault
      ? [element("button", { onclick: () => this.reveal(fault) }, `${fault.file}:${fault.line}`), " "]
      : [];
    return element(
      "li",
      { className: level },
      element("time", {}, time.toFixed(2)),
      element("b", {}, chip ?? "scene"),
      element("span", {}, ...place, text),
    );
  }
}
