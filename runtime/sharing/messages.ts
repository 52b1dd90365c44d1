/** Messages between E2 chips: E2 signals, data signals and remote events. A message arrives in the next tick or later. */
import { defineCall } from "../chip/call";
import type { Chip } from "../chip/chip";
import type { Extension } from "../chip/extension";
import { flag, json, number, parseJson, refine, shortText, text } from "../chip/params";
import { debtAt } from "../chip/quota";
import type { Run } from "../chip/run";
import { type ChipEvent, type ChipInfo, ChipNumber, type MessageHeader, MessageKind } from "../protocol/index";
import { HostCallError } from "../sandbox/fault";
import { addressingOf } from "./addressing";
import { chipsToSearch, numberOfChip } from "./chip-numbers";
import { Delivery, EMPTY_MAILBOX, MAILBOX_LIMITS, type Mailbox, type Message } from "./mailbox";
import { getOrAdd } from "./maps";
import { checkCopy, foreignAllowance, PARSE_FUEL } from "./values";

const MAX_TOPICS = 256;
const MAX_NAME_CHARACTERS = 1024;
const MAX_FOREIGN_PER_RUN = 4;

/** The fuel to queue a message for one chip, and to copy one message that already waits there. */
const RECEIVER_FUEL = 150;
const WAITING_FUEL = 4;

const NO_PAYLOAD = "[0,[]]";

interface Draft {
  readonly run: Run;
  mailbox: Mailbox;
  /** The number of `mailbox.own` that the run has received. */
  received: number;
  readonly deliveries: Map<Chip, Delivery>;
}

const MESSAGE_CALL = { family: "share", fuel: 200 } as const;

const names = shortText(MAX_NAME_CHARACTERS, "The name or the group is too long");

const header = refine(names, (value): MessageHeader => {
  const fields = parseJson(value);
  const types = Array.isArray(fields) ? fields.map((each) => typeof each).join() : "";
  if (types !== "number,string,string,number,number") throw new HostCallError("Expected a message's header");
  return fields as MessageHeader;
});

const payload = refine(text, (value, { run }: Draft) => {
  run.charge(PARSE_FUEL * value.length);
  checkCopy(value);
  return value;
});

function messageFrom(sender: Chip, fields: MessageHeader, value: string, due: number): Message {
  const [kind, group, name] = fields;
  return {
    due,
    owner: sender.settings.owner,
    text: `[${JSON.stringify(fields)},${numberOfChip(sender)},${value}]`,
    e2Signal: kind === MessageKind.E2Signal ? JSON.stringify([group, name]) : undefined,
  };
}

/** The chips that listen to a message's topic, and those of them that may receive it. A faulted chip is neither. */
function audienceOf(
  sender: Chip,
  chips: readonly Chip[],
  fields: MessageHeader,
  isDirect: boolean,
  ownTopics = EMPTY_MAILBOX.topics,
): { listeners: Chip[]; admitted: Chip[] } {
  const { topic, admits } = addressingOf(sender, fields, isDirect);
  const topicsOf = (chip: Chip): Mailbox["topics"] => (chip === sender ? ownTopics : chip.stateOf(MESSAGES).topics);
  const listeners = chips.filter((chip) => (chip === sender || !chip.fault) && topicsOf(chip).has(topic));
  return { listeners, admitted: listeners.filter((chip) => admits(chip, topicsOf(chip))) };
}

/** Returns whether the receiver had room. */
function post({ run, deliveries }: Draft, receiver: Chip, message: Message): boolean {
  run.charge(RECEIVER_FUEL);
  const delivery = getOrAdd(deliveries, receiver, () => {
    const waiting = receiver.stateOf(MESSAGES);
    if (receiver.settings.owner === message.owner) run.charge(WAITING_FUEL * waiting.own.length);
    return new Delivery(receiver, waiting, message.owner);
  });
  if (delivery.add(message)) return true;
  run.warnOnce(`A message to another chip was dropped. ${MAILBOX_LIMITS}.`);
  return false;
}

export const MESSAGE_CALLS = {
  /** Takes the JSON of a `Topic`. */
  setTopic: defineCall({
    ...MESSAGE_CALL,
    params: [names, flag],
    handle(draft: Draft, topic, isOn) {
      const key = JSON.stringify(parseJson(topic));
      draft.run.require("event");
      draft.run.charge(WAITING_FUEL * draft.mailbox.topics.size);
      const topics = new Set(draft.mailbox.topics);
      if (isOn) topics.add(key);
      else topics.delete(key);
      if (topics.size > MAX_TOPICS) throw new HostCallError(`A chip may listen to ${MAX_TOPICS} signals and groups`);
      draft.mailbox = { ...draft.mailbox, topics };
    },
  }),

  /**
   * The target is 0 for every listener, a chip's number, or a body's id for the first listener on that body. The owner
   * limits the listeners: it is a name, true for the sender's own, or null. Returns 1 if every listener, and at least one
   * of a target, gets the message.
   */
  sendMessage: defineCall({
    ...MESSAGE_CALL,
    params: [header, payload, number, json],
    returns: "number",
    handle(draft: Draft, fields, value, target, ownerFilter) {
      const { run } = draft;
      const owner = ownerFilter === true ? run.chip.settings.owner : ownerFilter;
      const chips = chipsToSearch(run).filter(
        (chip) =>
          (owner === null || chip.settings.owner === owner) &&
          (target === 0 || target === (target < ChipNumber.First ? chip.settings.carrierId : numberOfChip(chip))),
      );
      // A body stands for a chip other than the sender.
      const candidates = target && target < ChipNumber.First ? chips.filter((chip) => chip !== run.chip) : chips;
      const { listeners, admitted } = audienceOf(run.chip, candidates, fields, target !== 0, draft.mailbox.topics);
      const due = run.chip.runtime.clock.tickCount + (run.kind === "load" ? 0 : 1);
      const message = messageFrom(run.chip, fields, value, due);
      const sent = (target ? admitted.slice(0, 1) : admitted).filter((chip) => post(draft, chip, message));
      return Number(sent.length === (target ? 1 : listeners.length));
    },
  }),

  /** The numbers of the chips that a message to every listener would reach. */
  listReceivers: defineCall({
    ...MESSAGE_CALL,
    params: [header],
    returns: "json",
    handle: ({ run }: Draft, fields) =>
      audienceOf(run.chip, chipsToSearch(run), fields, false).admitted.map(numberOfChip),
  }),

  setLastSignal: defineCall({
    ...MESSAGE_CALL,
    params: [header, flag],
    handle(draft: Draft, [, ...rest], isOn) {
      draft.mailbox = { ...draft.mailbox, lastSignal: isOn ? [MessageKind.E2Signal, ...rest] : undefined };
    },
  }),

  /** The next message from the chip's own owner. After half of the soft quota, the rest wait for a later tick. */
  nextMessage: defineCall({
    family: "share",
    ignoredWhenDisabled: true,
    fuel: 100,
    params: [],
    returns: "string?",
    handle(draft: Draft) {
      const { chip, sandbox } = draft.run;
      const message = draft.mailbox.own[draft.received];
      if (!message || message.due > chip.runtime.clock.tickCount) return undefined;
      if (draft.received > 0 && sandbox.fuelUsed > chip.settings.quota.soft / 2) return undefined;
      draft.received++;
      return message.text;
    },
  }),

  ownChipNumber: defineCall({
    fuel: 500,
    params: [],
    returns: "number",
    handle: ({ run }: Draft) => numberOfChip(run.chip),
  }),

  describeChip: defineCall({
    ...MESSAGE_CALL,
    ignoredWhenDisabled: true,
    params: [number],
    returns: "json?",
    handle({ run }: Draft, wanted): ChipInfo | undefined {
      const chip = chipsToSearch(run).find((each) => numberOfChip(each) === wanted);
      if (!chip) return undefined;
      const { carrierId, mount, owner } = chip.settings;
      const { pos, rot } = mount;
      return {
        carrier: carrierId,
        pos: [pos.x, pos.y, pos.z],
        quat: [rot.w, rot.x, rot.y, rot.z],
        otherOwner: owner === run.chip.settings.owner ? undefined : owner,
      };
    },
  }),
};

/** The first of other owners' messages that the chip receives in this tick. A chip that has fuel debt receives none. */
function foreignMessagesDue({ usage, settings: { quota } }: Chip, { foreign }: Mailbox, tick: number): Message[] {
  if (foreign.length === 0 || debtAt(usage, quota, tick) > 0) return [];
  let left = foreignAllowance(quota);
  const batch = foreign.slice(0, MAX_FOREIGN_PER_RUN);
  const end = batch.findIndex(({ due, text }, i) => {
    left -= text.length;
    return due > tick || (i > 0 && left < 0);
  });
  return end < 0 ? batch : batch.slice(0, end);
}

/** A chip that uses no messages keeps the initial state, and so needs no search for events. */
const orInitial = (mailbox: Mailbox): Mailbox =>
  mailbox.topics.size + mailbox.own.length + mailbox.foreign.length > 0 || mailbox.lastSignal ? mailbox : EMPTY_MAILBOX;

export const MESSAGES: Extension<Mailbox, Draft> = {
  name: "messages",
  calls: MESSAGE_CALLS,
  initial: EMPTY_MAILBOX,
  begin: (run, mailbox) => ({ run, mailbox, received: 0, deliveries: new Map() }),
  stateAfter: ({ mailbox, received }) =>
    orInitial(received ? { ...mailbox, own: mailbox.own.slice(received) } : mailbox),
  stateForReload: ({ own, foreign }) => orInitial({ ...EMPTY_MAILBOX, own, foreign }),

  commit({ deliveries }) {
    for (const [chip, delivery] of deliveries) chip.setState(MESSAGES, delivery.into(chip.stateOf(MESSAGES)));
  },

  events(chip, mailbox) {
    const { topics, own, foreign, lastSignal } = mailbox;
    if (own.length + foreign.length === 0) return undefined;
    if (topics.size === 0) return [[], orInitial({ ...EMPTY_MAILBOX, lastSignal })];
    const tick = chip.runtime.clock.tickCount;
    const due = foreignMessagesDue(chip, mailbox, tick);
    const events = due.map(({ text }): ChipEvent => ["foreignMessage", text]);
    if (own[0]?.due <= tick) events.unshift(["messages"]);
    return [events, due.length ? { ...mailbox, foreign: foreign.slice(due.length) } : mailbox];
  },

  removed({ lastSignal }, sender) {
    if (!lastSignal) return;
    const { chips, clock } = sender.runtime;
    const message = messageFrom(sender, lastSignal, NO_PAYLOAD, clock.tickCount + 1);
    for (const chip of audienceOf(sender, [...chips.values()], lastSignal, false).admitted) {
      const delivery = new Delivery(chip, chip.stateOf(MESSAGES), message.owner);
      if (delivery.add(message)) chip.setState(MESSAGES, delivery.into(chip.stateOf(MESSAGES)));
    }
  },
};
