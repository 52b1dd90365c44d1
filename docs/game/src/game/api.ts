/** What scripts can know and do. The checks, the editor's help, and both languages' types come from this declaration. */
import { defineApi } from "tickchip/chips";
import type { RapierPhysics } from "tickchip/rapier";
import { DOOR, FLIGHT_HEIGHT, PADS, TEAMS, type Team } from "./arena";
import { MAX_CARGO, type Match } from "./match";

/** An error in a query or a command stops only the chip that called it. */
function teamOf({ owner }: { owner: string }): Team {
  const team = TEAMS.find((each) => each === owner);
  if (!team) throw new Error("Only a drone can do this");
  return team;
}

/** Scripts work in inches with z up, and `toScript` converts the game's points for them. */
export const createApi = (match: Match, { toScript }: RapierPhysics) =>
  defineApi({
    functions: {
      coins: {
        description: "Every coin in the vault. A gold coin is worth 1 point, and a gem 5.",
        returns: [{ coin: "Coin", pos: "vector", value: "number" }],
        fuel: 500,
        query: () => match.state.coins.map((coin) => ({ coin, pos: toScript(coin.pos), value: coin.value })),
      },
      cargo: {
        description: `The number of coins that this drone carries, at most ${MAX_CARGO}.`,
        returns: "number",
        query: (_, caller) => match.state.cargo[teamOf(caller)].length,
      },
      home: {
        description: "The point above this drone's pad. A drone banks its cargo within 59 units of that point.",
        returns: "vector",
        query: (_, caller) => toScript(PADS[teamOf(caller)]),
      },
      doorway: {
        description: "The middle of the door, which is 157 units wide. The vault is where y > 0.",
        returns: "vector",
        query: () => toScript({ ...DOOR.centre, y: FLIGHT_HEIGHT }),
      },
      doorIsOpen: {
        description: "Whether a drone can fly through the door now.",
        returns: "boolean",
        query: () => match.isDoorOpen,
      },
      knock: {
        description: 'Sends the event "knocked" to the door\'s chip, if this drone is within 118 units of the door.',
        command: (_, caller) => match.knock(teamOf(caller)),
      },
      setDoor: {
        description: "Opens or shuts the door. Only the door's chip can do this.",
        params: { open: "boolean" },
        command({ open }, { chip }) {
          if (chip !== "door") throw new Error("Only the door's chip can move the door. Try knock()");
          match.isDoorOpen = open;
        },
      },
    },

    events: {
      knocked: { by: "string" },
      banked: { points: "number", score: "number" },
    },
    eventDescriptions: {
      knocked: 'Sent to the door when a drone knocks. `by` is "red" or "blue".',
      banked: "Sent to a drone when its cargo has become points.",
    },

    handles: {
      Coin: {
        description: "A coin in the vault. When a drone takes the coin, `isValid()` becomes false.",
        find: (id: number) => match.state.coins.find((coin) => coin.id === id),
        id: (coin) => coin.id,
        methods: {
          pos: { description: "The coin's position.", returns: "vector", query: (coin) => toScript(coin.pos) },
          grab: {
            description: "Takes the coin, if it is within 39 units and this drone has room for it.",
            command: (coin, _, caller) => match.grab(teamOf(caller), coin),
          },
        },
      },
    },
  });
