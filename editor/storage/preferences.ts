import { effect, type Signal, signal } from "@preact/signals";

const VERSION = 1;

const keyOf = (name: string): string => `tickchip.${name}`;

/** A stored value is used only if it has the same type as `initial`. */
function load<T>(key: string, initial: T): T {
  try {
    const { version, value } = JSON.parse(localStorage.getItem(key) ?? "{}");
    if (version === VERSION && typeof value === typeof initial && Array.isArray(value) === Array.isArray(initial))
      return value;
  } catch {
    // Storage is disabled, or the stored text is not a preference.
  }
  return initial;
}

/** A Preact signal that is stored in `localStorage`. */
export function storedSignal<T>(name: string, initial: T): Signal<T> {
  const key = keyOf(name);
  const state = signal(load(key, initial));
  let isInitial = true;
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

/** A stored signal that also takes the values that other tabs store, so that no tab overwrites another's change. */
export function sharedSignal<T>(name: string, initial: T): Signal<T> {
  const state = storedSignal(name, initial);
  addEventListener("storage", ({ key }) => {
    if (key === keyOf(name)) state.value = load(key, initial);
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
