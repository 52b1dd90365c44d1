/** Garry's Mod's entity classes, for E2 and for the target finder. */
import type { Body } from "../body/body";
import { devicesOf } from "./graph";

export const PROP_CLASS = "prop_physics";
export const VEHICLE_CLASS = "prop_vehicle_prisoner_pod";

/** The class of a part's body, by the part's type. */
const CLASSES: Readonly<Record<string, string>> = {
  player: "player",
  seat: VEHICLE_CLASS,
  balloon: "gmod_balloon",
  bouncyBall: "sent_ball",
  hoverball: "gmod_hoverball",
  wheel: "gmod_wheel",
  wireHoverball: "gmod_wire_hoverball",
  wireWheel: "gmod_wire_wheel",
  screen: "gmod_wire_egp",
};

export const BODY_CLASSES = [PROP_CLASS, ...Object.values(CLASSES)];

/** By a body's list of devices, which is replaced at each change. A script's search must not rescan a hub's joints. */
const cache = new WeakMap<Body["devices"], string>();

/** In the game, a screen is an entity. Here, a body that carries a screen and no other part stands for that entity. */
function isMonitor(body: Body): boolean {
  const parts = devicesOf(body).filter(({ setup }) => setup.kind === "part");
  return parts.length === 1 && parts[0].setup.typeName === "screen" && !(parts[0].settings as { hud: boolean }).hud;
}

export function classOfBody(body: Body): string {
  const { devices, settings } = body;
  if (settings.entityClass !== undefined) return settings.entityClass;
  let found = cache.get(devices);
  if (found === undefined) {
    const part = devices.find(({ b, setup }) => b === body && setup.kind === "part");
    found = CLASSES[part?.setup.typeName ?? (isMonitor(body) ? "screen" : "")] ?? PROP_CLASS;
    cache.set(devices, found);
  }
  return found;
}
