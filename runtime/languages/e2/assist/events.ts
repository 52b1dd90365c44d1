import { EVENTS } from "../compiler/events";

type Described = readonly [names: string, help: string];

const never = (names: string): Described => [names, "It is accepted, and never fires here."];

/** Names for each event's parameters, and its help. */
const DESCRIPTIONS: Readonly<Record<string, Described | undefined>> = {
  tick: ["", "At every tick."],
  input: ["Name", "When an input changes."],
  removed: ["IsReset", "When the script ends or resets itself."],
  entityCollision: ["Tracked Hit Impact", "When an entity that was given to `trackCollision` hits something."],
  chat: ["Player Message ToTeam", "When a player says something."],
  entityCreated: ["Created", "When a body is added."],
  entityRemoved: ["Removed", "When a body is removed."],
  keyPressed: ["Player Key IsDown Bind", "When a player presses or releases a key."],
  chipUsed: ["Player", "When a player uses the chip's carrier."],
  playerUse: ["Player Used", "When a player uses a body."],
  playerConnected: ["Player", "When a player is added."],
  playerDisconnected: ["Player", "When a player is removed."],
  playerSpawn: ["Player", "When a player comes to life."],
  playerDeath: [
    "Victim Inflictor Attacker",
    "When a player dies. The inflictor and the attacker are never valid here.",
  ],
  playerPhysgunPickup: ["Player Held", "When a player's physgun takes hold."],
  playerPhysgunDrop: ["Player Held", "When a player's physgun lets go."],
  playerGravGunPickup: ["Player Held", "When a player's gravity gun takes hold."],
  playerGravGunDrop: ["Player Held", "When a player's gravity gun lets go."],
  playerChangedTeam: never("Player Old New"),
  playerEnteredVehicle: never("Player Vehicle"),
  playerLeftVehicle: never("Player Vehicle"),
  playerPhysicsPickup: never("Player Held"),
  playerPhysicsDrop: never("Player Held IsThrown"),
  weaponPickup: never("Weapon Player"),
  weaponSwitched: never("Player Old New"),
  readCell: never("Address"),
  writeCell: never("Address Value"),
};

/** For each event, how its block begins. */
export const eventHeads = (): ReadonlyMap<string, { head: string; help: string }> =>
  new Map(
    Array.from(EVENTS, ([name, { parameters }]) => {
      const [words, help] = DESCRIPTIONS[name] ?? ["", ""];
      const names = words.split(" ");
      return [name, { head: `${name}(${parameters.map((type, i) => `${names[i]}:${type}`).join(", ")})`, help }];
    }),
  );
