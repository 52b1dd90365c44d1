import { z } from "zod";
import { defineDevice, type PortSpec, port, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import { ownerOfPart } from "../device/graph";
import { forEachChangedInput, type InputChangeState, reactAtOnce } from "../device/input-changes";
import { bodiesIn, entitiesPort } from "../device/port-json";
import { NO_BODY } from "../math/ports";
import { distance, number } from "../math/value-schemas";
import { length, sub } from "../math/vec3";
import { wholeTicksIn } from "../sensors/sensor";
import { FILTER_SETTINGS, looksForNothing, targetFilter } from "./target-filter";

export const MAX_TARGETS = 10;
export const MAX_BOGEYS = 30;

const SETTINGS = {
  range: distance.default(1000).describe("The greatest distance to a target's origin, in units."),
  minRange: distance.default(1).describe("The least distance to a target's origin, in units."),
  maxTargets: z.int().min(1).max(MAX_TARGETS).default(1).describe("The number of channels. Each tracks one target."),
  maxBogeys: z
    .int()
    .min(1)
    .max(MAX_BOGEYS)
    .default(1)
    .describe("The most untracked bodies that a scan keeps for the channels. Below `maxTargets`, it counts as that."),
  ...FILTER_SETTINGS,
  period: number(0, 1e6).default(1).describe("The time between scans, in seconds. It is rounded to whole ticks."),
};

interface Channel {
  readonly target: number;
  readonly held: boolean;
  /** The index of the bogey that `NextTarget` takes. */
  readonly cursor: number;
}

interface State extends InputChangeState {
  channels: readonly Channel[];
  /** The ids of the bodies that the last scan found and no channel tracks. */
  bogeys: readonly number[];
  /** The tick of the next scan. */
  next: number;
}

type Finder = Device<SettingsOf<typeof SETTINGS>, State>;

const channelInputs = (n: number): Record<string, PortSpec> => ({
  [`${n}-NextTarget`]: port("number", "A change to a value above 0 gives the channel another target, and holds it."),
  [`${n}-HoldTarget`]: port("number", "A value above 0 keeps the channel's target, even out of range."),
});

const channelOutputs = (n: number): Record<string, PortSpec> => ({
  [n]: port("number", "1 while the channel has a target."),
  [`${n}_Ent`]: port("body", "The channel's target."),
});

const forEachChannel =
  (portsOf: typeof channelInputs) =>
  ({ maxTargets }: { maxTargets: number }): Record<string, PortSpec> =>
    Object.assign({}, ...Array.from({ length: maxTargets }, (_, i) => portsOf(i + 1)));

/** Swaps a channel's target for a bogey. The old target joins the end of the bogeys. */
function takeNextTarget({ state, world }: Finder, index: number): void {
  const { target, cursor } = state.channels[index];
  if (state.bogeys.length === 0) return;
  const at = cursor < state.bogeys.length ? cursor : 0;
  state.channels = state.channels.with(index, { target: state.bogeys[at], held: true, cursor: at + 1 });
  state.bogeys = [...state.bogeys.toSpliced(at, 1), ...(world.body(target) ? [target] : [])];
}

function receive(device: Finder, input: string): void {
  const { state } = device;
  const index = Number.parseInt(input, 10) - 1;
  const channel = state.channels[index];
  if (!channel) return;
  const isOn = device.number(input) > 0;
  if (input.endsWith("HoldTarget")) state.channels = state.channels.with(index, { ...channel, held: isOn });
  else if (isOn) takeNextTarget(device, index);
}

/** The ids of the bodies that qualify, nearest first. */
function contactsOf(device: Finder): number[] {
  const { world, settings, endA } = device;
  const [ignored, qualifies] = [bodiesIn(device, "Ignore"), targetFilter(settings, ownerOfPart(device))];
  const contacts: { id: number; range: number }[] = [];
  for (const body of world.bodies()) {
    const range = length(sub(body.origin.pos, endA.pos));
    if (range >= settings.minRange && range <= settings.range && !ignored.has(body) && qualifies(body))
      contacts.push({ id: body.id, range });
  }
  return contacts.sort((p, q) => p.range - q.range).map(({ id }) => id);
}

function scan(device: Finder): void {
  const { state, settings, world } = device;
  const contacts = contactsOf(device);
  const nearest = contacts.slice(0, settings.maxTargets);
  const kept = state.channels.map(
    ({ target, held }) => (held ? world.body(target) : nearest.includes(target)) && target,
  );
  const bogeys = contacts
    .filter((id) => !kept.includes(id))
    .slice(0, Math.max(settings.maxBogeys, settings.maxTargets));
  state.channels = state.channels.map((channel, i) => ({ ...channel, target: kept[i] || (bogeys.shift() ?? NO_BODY) }));
  state.bogeys = bogeys;
}

export const wireTargetFinder = defineDevice({
  summary:
    "Wiremod's target finder. It tracks the nearest bodies of the chosen kinds, even in its own contraption. Channel 1's ports are listed, and each further channel has the same ports with its own number.",
  law: "In each scan, a channel keeps its target if the channel is held, or if the target is among the `maxTargets` nearest. Each other channel takes the nearest body that no channel tracks. After `NextTarget`, a channel stays held until its `HoldTarget` changes to 0.",
  approximation:
    "The game looks for NPCs by default. There are none here, so choose at least one kind, such as `props`. Targets are not painted.",
  settings: SETTINGS,
  inputs: {
    ...channelInputs(1),
    Hold: port("number", "A value above 0 stops the scans."),
    Ignore: entitiesPort("The bodies to skip."),
  },
  outputs: channelOutputs(1),
  inputsFor: forEachChannel(channelInputs),
  outputsFor: forEachChannel(channelOutputs),
  start: ({ settings }): State => ({
    channels: Array.from({ length: settings.maxTargets }, () => ({ target: NO_BODY, held: false, cursor: 0 })),
    bogeys: [],
    next: 0,
  }),
  onInput: reactAtOnce(receive),
  beforeStep(device) {
    const { world, name, settings } = device;
    if (world.tickCount === 0 && looksForNothing(settings))
      world.onWarning(`The target finder ${name} looks for nothing. Set "props", "players" or another kind to true.`);
    forEachChangedInput(device, receive);
  },
  measure(device) {
    const { state, settings, world } = device;
    if (world.tickCount >= state.next) {
      state.next = world.tickCount + wholeTicksIn(settings.period, world.tickRate);
      if (device.number("Hold") <= 0) scan(device);
    }
    for (const [i, { target }] of state.channels.slice(0, settings.maxTargets).entries()) {
      device.write(`${i + 1}`, Number(target !== NO_BODY));
      device.write(`${i + 1}_Ent`, target);
    }
  },
});
