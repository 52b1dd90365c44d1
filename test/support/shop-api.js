import { defineApi } from "../../runtime/standalone/index";

/** A small game, with an API that uses every kind of function, type and event. */
export function shopGame() {
  const game = {
    prices: { apple: 3, pear: 5 },
    gold: {},
    doors: new Map(["north", "south"].map((name) => [name, { name, angle: 0 }])),
  };
  game.api = defineApi({
    functions: {
      price: { params: { item: "string" }, returns: "number", fuel: 100, query: ({ item }) => game.prices[item] },
      stock: {
        returns: [{ item: "string", price: "number" }],
        query: () => Object.entries(game.prices).map(([item, price]) => ({ item, price })),
      },
      door: { params: { name: "string" }, returns: "Door?", query: ({ name }) => game.doors.get(name) },
      earn: {
        params: { amount: "number" },
        command({ amount }, { chip }) {
          if (amount < 0) throw new Error("A chip cannot earn less than nothing");
          game.gold[chip] = (game.gold[chip] ?? 0) + amount;
        },
      },
    },
    events: { opened: { by: "string" }, knocked: { door: "Door", at: "vector" } },
    handles: {
      Door: {
        find: (name) => game.doors.get(name),
        id: (door) => door.name,
        methods: {
          angle: { returns: "number", query: (door) => door.angle },
          turn: { params: { degrees: "number" }, command: (door, { degrees }) => (door.angle += degrees) },
          destroy: { command: (door) => game.doors.delete(door.name) },
        },
      },
    },
  });
  return game;
}
