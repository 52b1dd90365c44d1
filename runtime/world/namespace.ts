import { isPlayer } from "../../engine/players/controls";
import { isSeat } from "../../engine/players/seating";
import type { World } from "../../engine/world/world";
import type { Namespace } from "../chip/namespace";
import { bodyIdOf } from "./calls/wirelinks";
import { bodyNamed } from "./draft/lookup";
import { driverQuantity } from "./driver-quantity";
import type { Chat } from "./events/chat";
import type { WorldSlice } from "./events/subscriptions";
import { bodyQuantities, DESTROYED_BODY_QUANTITIES, deviceQuantities, worldQuantities } from "./quantities";

/** Gives signals to the world's bodies and devices, to its destroyed bodies, and to the name "world". */
export const worldNamespace = (world: World, worldSlice: WorldSlice, chat: Chat): Namespace => ({
  identify: (name) => (name === "world" ? world : (world.devices.named(name) ?? world.bodyNamed(name))),

  *names(chips) {
    for (const body of world.bodies()) yield body.name;
    for (const { name, setup } of world.devices) if (!setup.creator && !world.bodyNamed(name)) yield name;
    const chipNames = new Set(chips);
    yield* chipNames;
    for (const name of world.damage.destroyedNames) if (!chipNames.has(name) && !this.identify(name)) yield name;
    yield "world";
  },

  quantitiesOf(name) {
    // A part that has its own body shares its name with that body.
    const [body, device] = [world.bodyNamed(name), world.devices.named(name)];
    if (body || device) {
      const own = new Map([
        ...(body ? bodyQuantities(world, body) : []),
        ...(device ? deviceQuantities(world, device) : []),
      ]);
      if (isSeat(device)) own.set("Driver", driverQuantity(world, device));
      return isPlayer(device) ? own.set("chat", chat.quantity(body?.id)) : own;
    }
    if (name === "world") return new Map(worldQuantities(world)).set("chat", chat.quantity());
    return world.damage.destroyedNames.has(name) ? new Map(DESTROYED_BODY_QUANTITIES) : undefined;
  },

  bodyId: (name) => bodyNamed(world, name).id,

  bodyName: (id) => world.body(id)?.name,

  bodyOwner: (id) => world.body(id)?.settings.owner,

  entityOf(name) {
    const device = world.devices.named(name);
    return device ? bodyIdOf(device) : world.bodyNamed(name)?.id;
  },

  isDevice: (name) => world.devices.named(name) !== undefined,

  listenerNamed(name) {
    const device = world.devices.named(name);
    return device?.type.onInput && { ports: device.ports, onInput: (input) => device.type.onInput?.(device, input) };
  },

  hasBody: (run, id) => run.draftOf(worldSlice).settingsOf(id) !== undefined,
});
