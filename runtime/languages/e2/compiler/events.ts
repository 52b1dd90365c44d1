import type { ApiFields } from "../../../protocol/index";
import type { Type } from "./types";

export interface EventSignature {
  readonly parameters: readonly Type[];
  /** The library function that subscribes to this event from the host. */
  readonly subscriber?: string;
  /** For an event of a game's API: the game's name for it, its fields, and their names as E2 variables. */
  readonly api?: {
    readonly name: string;
    readonly fields: ApiFields;
    readonly names: readonly string[];
    readonly help: string;
  };
}

const events = (subscriber: string | undefined, all: Record<string, Type[]>): [string, EventSignature][] =>
  Object.entries(all).map(([name, parameters]) => [name, { parameters, subscriber }]);

/** E2's own events that a script may handle with an `event` block. */
export const EVENTS: ReadonlyMap<string, EventSignature> = new Map([
  ...events(undefined, {
    tick: [],
    input: ["string"],
    removed: ["number"],
    entityCollision: ["entity", "entity", "collision"],
  }),
  ...events("subscribeToCellReads", { readCell: ["number"] }),
  ...events("subscribeToCellWrites", { writeCell: ["number", "number"] }),
  ...events("subscribeToChat", { chat: ["entity", "string", "number"] }),
  ...events("subscribeToHuds", { egpHudConnect: ["wirelink", "entity", "number"] }),
  ...events("subscribeToBodies", { entityCreated: ["entity"], entityRemoved: ["entity"] }),
  ...events("subscribeToPlayers", {
    keyPressed: ["entity", "string", "number", "string"],
    chipUsed: ["entity"],
    playerUse: ["entity", "entity"],
    playerConnected: ["entity"],
    playerDisconnected: ["entity"],
    playerSpawn: ["entity"],
    playerDeath: ["entity", "entity", "entity"],
    playerPhysgunPickup: ["entity", "entity"],
    playerPhysgunDrop: ["entity", "entity"],
    playerGravGunPickup: ["entity", "entity"],
    playerGravGunDrop: ["entity", "entity"],
    playerEnteredVehicle: ["entity", "entity"],
    playerLeftVehicle: ["entity", "entity"],
  }),
  ...events("subscribeToWeapons", {
    weaponPickup: ["entity", "entity"],
    weaponSwitched: ["entity", "entity", "entity"],
  }),
  ...events("subscribeToRemoteEvents", { remote: ["entity", "entity", "table"] }),
  ...events("subscribeToDamage", { entityDamage: ["entity", "damage"] }),
  ...events("subscribeToMovement", { playerMove: ["entity", "movedata", "usercmd"] }),
  // These never fire, because HTTP and files are forbidden.
  ...events(undefined, {
    httpLoaded: ["string", "number", "string"],
    httpErrored: ["string", "string"],
    fileLoaded: ["string", "string"],
    fileWritten: ["string", "string"],
    fileErrored: ["string", "number"],
    fileList: ["string", "array"],
  }),
  // These never fire: there are no teams, and Use picks nothing up.
  ...events(undefined, {
    playerChangedTeam: ["entity", "number", "number"],
    playerPhysicsPickup: ["entity", "entity"],
    playerPhysicsDrop: ["entity", "entity", "number"],
  }),
]);
