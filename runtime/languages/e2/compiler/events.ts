import type { Type } from "./types";

export interface GameEvent {
  readonly parameters: readonly Type[];
  /** The declaration in the library that asks the host for it. */
  readonly follower?: string;
}

const events = (follower: string | undefined, all: Record<string, Type[]>): [string, GameEvent][] =>
  Object.entries(all).map(([name, parameters]) => [name, { parameters, follower }]);

/** The `event` blocks that a script may have. */
export const EVENTS: ReadonlyMap<string, GameEvent> = new Map([
  ...events(undefined, {
    tick: [],
    input: ["string"],
    removed: ["number"],
    entityCollision: ["entity", "entity", "collision"],
  }),
  ...events("subscribeToChat", { chat: ["entity", "string", "number"] }),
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
  }),
  // These never fire: there are no teams, vehicles, weapon entities or memory cells, and Use picks nothing up.
  ...events(undefined, {
    playerChangedTeam: ["entity", "number", "number"],
    playerEnteredVehicle: ["entity", "entity"],
    playerLeftVehicle: ["entity", "entity"],
    playerPhysicsPickup: ["entity", "entity"],
    playerPhysicsDrop: ["entity", "entity", "number"],
    weaponPickup: ["entity", "entity"],
    weaponSwitched: ["entity", "entity", "entity"],
    readCell: ["number"],
    writeCell: ["number", "number"],
  }),
]);
