import type { Body } from "../body/body";
import { collisionsInvolving, otherBodyId } from "../collision/contact-pairs";
import { defineDevice, port } from "../device/definition";
import type { DeviceSetup } from "../device/device";
import { FORCE_OUTPUT } from "../joints/measurements";
import { measureWeld, TOO_MANY_BREAKABLE_WELDS } from "../joints/weld";
import { number } from "../math/value-schemas";

/** The name of the weld by which a magnet holds a body, or the world. */
export const magnetHoldName = (magnet: string, id: number | undefined): string => `${magnet} holds ${id}`;

const METALS = new Set(["metal", "metal_bouncy", "phx", "iron", "steel"]);

const SETTINGS = { strength: number(0, 1e12).default(25_000).describe("The value of the tool's strength slider.") };

/** The weld between a magnet and one body that it holds. */
export const magnetWeld = defineDevice({
  summary: "",
  law: "",
  settings: SETTINGS,
  outputs: FORCE_OUTPUT,
  holds: "frames",
  constraints: () => [{ kind: "fixed" }],
  measure: measureWeld,
  afterStep(device) {
    if (device.number("force", 0, Number.MAX_VALUE) > 100 * device.settings.strength) device.world.removeDevice(device);
  },
});

export const magnet = defineDevice({
  summary:
    "Makes its whole body a magnet. The magnet has no field: it welds itself to the metal bodies (`metal`, `metal_bouncy`, `phx`, `iron`, `steel`) that it touches.",
  law: "The magnet releases a body when the force exceeds 100·strength, whatever the masses.",
  approximation: "After a release, the two bodies must separate before the magnet can hold that body again.",
  settings: SETTINGS,
  inputs: { On: port("number", "0 releases every held body.", 1) },
  outputs: { Held: port("number", "The number of bodies that the magnet holds.") },
  start: () => ({ wasOn: false }),
  afterStep(device) {
    const { a: own, world, name, settings, state } = device;
    if (!own) return;
    const { wasOn } = state;
    state.wasOn = device.number("On") !== 0;
    let touched: (Body | undefined)[] = [];
    if (!state.wasOn) for (const held of world.devices.createdBy(device)) world.removeDevice(held);
    else if (!wasOn) touched = world.contacts.bodiesTouching(own.id);
    else
      touched = collisionsInvolving(world.contacts.begun, [own]).flatMap((hit) =>
        hit.sensor ? [] : world.body(otherBodyId(hit, own.id)),
      );
    for (const other of touched) {
      const key = magnetHoldName(name, other?.id);
      if (!other || !METALS.has(other.settings.material.name) || world.devices.named(key)) continue;
      if (world.devices.breakableWeldsLeft <= 0) {
        world.onWarning(`The magnet "${name}" could not hold another body. ${TOO_MANY_BREAKABLE_WELDS}.`);
        break;
      }
      const setup: DeviceSetup = {
        name: key,
        kind: "joint",
        typeName: "magnet",
        type: magnetWeld,
        settings,
        collide: true,
        creator: name,
      };
      world.addDevice(setup, own, other, other.pose, other.pose);
    }
    device.write("Held", world.devices.createdBy(device).length);
  },
});
