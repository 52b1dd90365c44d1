import { effect, type Signal, signal } from "@preact/signals";

const VERSION = 1;

/** A signal that the browser remembers. What is stored counts only if it has the type of `initial`. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const key = `tickchip.${name}`;
  const state = signal(initial);
  let untouched = true;
  try {
    const { version, value } = JSON.parse(localStorage.getItem(key) ?? "{}");
    if (version === VERSION && typeof value === typeof initial && Array.isArray(value) === Array.isArray(initial))
      state.value = value;
  } catch {
    // Storage is switched off, or holds something else.
  }
  effect(() => {
    const text = JSON.stringify({ version: VERSION, value: state.value });
    try {
      if (!untouched) localStorage.setItem(key, text);
    } catch {
      // It then lasts as long as the tab.
    }
    untouched = false;
  });
  return state;
}

export type Theme = "light" | "dark";

export const theme = remembered<Theme>("theme", matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export const OVERLAYS = {
  forces: "Forces and torques",
  beams: "Ranger beams",
  centres: "Mass centres",
  contacts: "Contacts",
  shapes: "Shapes as wireframes",
  bounds: "Bounds",
  sleep: "Sleeping bodies",
  trails: "Trails",
};

export type Overlay = keyof typeof OVERLAYS;

export const overlays = remembered<Overlay[]>("overlays", ["beams", "trails"]);

export const showsFileTree = remembered("files", innerWidth >= 1600);
