import type { Library } from "../compiler/linker";
import { formatEventHeader } from "../compiler/signatures";

type EventHelp = readonly [names: string, help: string];

const neverFires = (names: string): EventHelp => [names, "Tickchip accepts this event, but never fires it."];

/** The parameter names and the help text of each event. */
const DESCRIPTIONS: Readonly<Record<string, EventHelp | undefined>> = {
  tick: ["", "At every tick."],
  input: ["Name", "When an input changes."],
  removed: ["IsReset", "When the script ends or resets itself."],
  entityCollision: ["Tracked Hit Impact", "When an entity that was passed to `trackCollision` hits something."],
  chat: ["Player Message ToTeam", "When a player says something."],
  egpHudConnect: ["Screen Player IsConnected", "When a player gains or loses one of the owner's screens as a HUD."],
  entityCreated: ["Created", "When a body is added."],
  entityRemoved: ["Removed", "When a body is removed."],
  keyPressed: ["Player Key IsDown Bind", "When a player presses or releases a key."],
  chipUsed: ["Player", "When a player uses the chip's carrier."],
  playerUse: ["Player Used", "When a player uses a body."],
  playerConnected: ["Player", "When a player is added."],
  playerDisconnected: ["Player", "When a player is removed."],
  playerSpawn: ["Player", "When a player spawns."],
  playerDeath: [
    "Victim Inflictor Attacker",
    "When a player dies. The inflictor and the attacker are always invalid entities in Tickchip.",
  ],
  playerPhysgunPickup: ["Player Held", "When a player's physgun picks up a body."],
  playerPhysgunDrop: ["Player Held", "When a player's physgun drops a body."],
  playerGravGunPickup: ["Player Held", "When a player's gravity gun picks up a body."],
  playerGravGunDrop: ["Player Held", "When a player's gravity gun drops a body."],
  remote: ["Sender Player Payload", "When a chip has called `sendRemoteEvent` or `broadcastRemoteEvent`."],
  entityDamage: ["Victim Damage", "When a body of the chip's contraption takes damage and survives."],
  playerMove: ["Player Move Command", "At every tick, once for each player in the scene."],
  httpLoaded: neverFires("Body Size Url"),
  httpErrored: neverFires("Error Url"),
  fileLoaded: neverFires("Path Data"),
  fileWritten: neverFires("Path Data"),
  fileErrored: neverFires("Path Status"),
  fileList: neverFires("Path Names"),
  playerChangedTeam: neverFires("Player Old New"),
  playerEnteredVehicle: ["Player Vehicle", "When a player sits down in a seat."],
  playerLeftVehicle: ["Player Vehicle", "When a player leaves a seat."],
  playerPhysicsPickup: neverFires("Player Held"),
  playerPhysicsDrop: neverFires("Player Held IsThrown"),
  weaponPickup: ["Weapon Player", "When a player gets a weapon."],
  weaponSwitched: ["Player Old New", "When a player's weapon changes."],
  readCell: ["Address", "A wirelink has read one of this chip's memory cells. `hispeedReturnValue` gives the answer."],
  writeCell: ["Address Value", "A wirelink has written to one of this chip's memory cells."],
};

/** The header of each event's block, such as `input(Name:string)`, with its help text. */
export const eventHeaders = (library: Library): ReadonlyMap<string, { header: string; help: string }> =>
  new Map(
    Array.from(library.events, ([name, { api }]) => {
      const [words, help] = api ? [api.names.join(" "), api.help] : (DESCRIPTIONS[name] ?? ["", ""]);
      return [name, { header: formatEventHeader(library, name, words.split(" ")), help }];
    }),
  );
