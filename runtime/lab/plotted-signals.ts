/** The signals that a plot shows by default, and their units. */
import { splitSignal } from "../chip/signals";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";

const MAX_MAIN_SIGNALS = 6;

const UNITS: Readonly<Record<string, string>> = {
  pos: "units",
  vel: "units/s",
  wind: "units/s",
  angles: "deg",
  angVelVector: "deg/s",
  mass: "kg",
  gravity: "units/s²",
  burning: "s",
  force: "kg·unit/s²",
  length: "units",
  angle: "deg",
  speed: "deg/s",
};

/** A part's port names its unit in its description. */
const UNIT_IN_DESCRIPTION = /kg·unit\/s²|kg·unit\/s|units\/s|deg\/s|\bunits\b|degrees/i;

/** Empty if the signal has no unit, or if its script declares none. */
export function unitOf(sim: Simulation, signal: string): string {
  const { live } = internalsOf(sim);
  const [owner, rest] = splitSignal(signal);
  const [key] = splitSignal(rest);
  const chip = live.runtime.chips.get(owner);
  if (chip) {
    if (key === "quota") return rest === "quota.fuel" ? "fuel" : "bytes";
    const { byName, params } = chip.ports;
    return (byName.get(key)?.options ?? params.get(key))?.unit ?? "";
  }
  if (Object.hasOwn(UNITS, key)) return UNITS[key];
  const type = live.world.devices.named(owner)?.type;
  const spec = type?.outputs?.[key] ?? type?.inputs?.[key];
  return spec?.type === "angle"
    ? "deg"
    : (UNIT_IN_DESCRIPTION.exec(spec?.description ?? "")?.[0].replace("degrees", "deg") ?? "");
}

/**
 * The signals that the scene checks, step responses first. If the scene checks none, the main signals are the height of
 * one moving body and the chips' number outputs.
 */
export function mainSignals(sim: Simulation): string[] {
  const { live, expectations } = internalsOf(sim);
  const checked = expectations.windows
    .filter(({ isLoop }) => !isLoop)
    .toSorted((p, q) => Number(q.measured) - Number(p.measured))
    .map(({ entry }) => entry.signal);
  const chips = [...live.runtime.chips.values()];
  const moving = [...chips.map(({ settings }) => live.world.body(settings.carrierId)), ...live.world.bodies()].find(
    (body) => body && !body.isStatic,
  );
  const outputs = chips.flatMap(({ name, ports }) =>
    ports.list.flatMap((port) => (port.direction === "output" && port.type === "number" ? `${name}.${port.name}` : [])),
  );
  const signals = checked.length ? checked : [...(moving ? [`${moving.name}.pos.z`] : []), ...outputs];
  return [...new Set(signals)]
    .filter((signal) => !live.runtime.signals.isOfUnloadedChip(signal))
    .slice(0, MAX_MAIN_SIGNALS);
}
