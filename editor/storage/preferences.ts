import { effect, type Signal, signal } from "@preact/signals";

const VERSION = 1;

/**
 * A Preact signal that is stored in `localStorage`. A stored value is used only if it has the same type as `initial`.
 */
export function storedSignal<T>(name: string, initial: T): Signal<T> {
  const key = `tickchip.${name}`;
  const state = signal(initial);
  let isInitial = true;
  try {
    const { version, value } = JSON.parse(localStorage.getItem(key) ?? "{}");
    if (version === VERSION && typeof value === typeof initial && Array.isArray(value) === Array.isArray(initial))
      state.value = value;
  } catch {
    // Storage is disabled, or the stored text is not a preference.
  }
  effect(() => {
    const text = JSON.stringify({ version: VERSION, value: state.value });
    try {
      if (!isInitial) localStorage.setItem(key, text);
    } catch {
      // Without storage, the value lasts until the tab closes.
    }
    isInitial = false;
  });
  return state;
}

export type Theme = "light" | "dark";

export const theme = storedSignal<Theme>(
  "theme",
  matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
);

export const OVERLAYS = {
  forces: "Forces and torques",
  beams: "Ranger beams",
  joints: "Joints' axes and limits",
  centres: "Mass centres",
  contacts: "Contacts",
  shapes: "Shapes as wireframes",
  bounds: "Bounds",
  sleep: "Sleeping bodies",
  trails: "Trails",
};

export type Overlay = keyof typeof OVERLAYS;

export const overlays = storedSignal<Overlay[]>("overlays", ["beams", "trails"]);

export const showsFileTree = storedSignal("files", innerWidth >= 1600);
