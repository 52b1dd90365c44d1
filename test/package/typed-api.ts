// The package test type-checks this file. A line that TypeScript accepts after `@ts-expect-error` is an error too.
import { ChipRuntime, defineApi } from "tickchip/chips";

interface Door {
  name: string;
  angle: number;
}

const doors = new Map<string, Door>();
const is = <T>(_: T): void => {};

export const api = defineApi({
  functions: {
    price: { params: { item: "string" }, returns: "number", query: ({ item }) => item.length },
    earn: { params: { amount: "number" }, command: ({ amount }, { owner }) => is<[number, string]>([amount, owner]) },
    door: { params: { name: "string" }, returns: "Door?", query: ({ name }) => doors.get(name) },
    all: {
      returns: [{ door: "Door", at: "vector" }],
      query: () => [...doors.values()].map((door) => ({ door, at: { x: 0, y: 0, z: 0 } })),
    },
    path: {
      params: { points: ["vector"], via: "Door?" },
      command: ({ points, via }) => is<[number, number | undefined]>([points[0][2], via?.angle]),
    },
    // @ts-expect-error: the result must be a number.
    wrongResult: { returns: "number", query: () => "one" },
    // @ts-expect-error: "Door" does not allow undefined.
    maybeMissing: { returns: "Door", query: () => doors.get("north") },
    // @ts-expect-error: there is no such parameter.
    wrongName: { params: { amount: "number" }, command: ({ amuont }) => amuont },
    // @ts-expect-error: the argument is a number.
    wrongType: { params: { amount: "number" }, command: ({ amount }) => is<string>(amount) },
  },
  events: { opened: { by: "string" }, knocked: { door: "Door" }, dawn: {} },
  eventDescriptions: { opened: "A door has opened." },
  handles: {
    Door: {
      find: (name: string) => doors.get(name),
      id: (door) => door.name,
      methods: {
        angle: { returns: "number", query: (door) => door.angle },
        turn: { params: { degrees: "number" }, command: (door, { degrees }) => is<number>(door.angle + degrees) },
        twin: { params: { other: "Door" }, returns: "Door", query: (_, { other }) => other },
        // @ts-expect-error: a door has no such property.
        wrongProperty: { returns: "number", query: (door) => door.width },
        // @ts-expect-error: the result must be a string.
        wrongResult: { returns: "string", query: (door) => door.angle },
      },
    },
  },
});

const chips = await ChipRuntime.create({ tickRate: 60, api });
chips.emit("shop", "knocked", { door: { name: "", angle: 0 } });
chips.emit("shop", "dawn");
// @ts-expect-error: the field is a string.
chips.emit("shop", "opened", { by: 1 });
// @ts-expect-error: the event has a field.
chips.emit("shop", "opened");
// @ts-expect-error: there is no such event.
chips.emit("shop", "opend", { by: "" });

const untyped: ChipRuntime = chips;
untyped.emit("shop", "anything", { at: 1 });

defineApi({});
defineApi({ events: { hit: { damage: "number" } } });
defineApi({ handles: { Coin: { find: (id: number) => ({ id }), id: (coin) => coin.id } } });
