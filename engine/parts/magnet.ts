import type { Body } from "../body/body";
import { collisionsInvolving, otherBodyId } from "../collision/contact-pairs";
import { defineDevice, port } from "../device/device";
import { FORCE_OUTPUT } from "../joints/measurements";
import { measureWeld } from "../joints/weld";
import { TOO_MANY_BREAKABLE_WELDS } from "../jolt/capacity";
import { number } from "../math/value-schemas";

const METALS = new Set(["metal", "metal_bouncy", "phx", "iron", "steel"]);

const SETTINGS = { strength: number(0, 1e12).default(25_000).describe("The tool's strength slider.") };

/** The weld between a magnet and one thing that it holds. */
const grip = defineDevice({
  summary: "",
  law: "",
  settings: SETTINGS,
  outputs: FORCE_OUTPUT,
  links: () => [{ kind: "fixed" }],
  measure: measureWeld,
  afterStep(device) {
    if (device.number("force", 0, Number.MAX_VALUE) > 100 * device.settings.strength) device.world.removeDevice(device);
  },
});

export const magnet = defineDevice({
  summary:
    "Makes its whole body a magnet. It has no field: it welds to metal bodies (`metal`, `metal_bouncy`, `phx`, `iron`, `steel`) that it touches.",
  law: "It lets go when the force passes 100·strength, whatever the masses.",
  approximation: "Once it has let go of a body, the two must part before it takes hold again.",
  settings: SETTINGS,
  inputs: { On: port("number", "0 drops everything.", 1) },
  outputs: { Held: port("number", "How many bodies it holds.") },
  start: () => ({ wasOn: false }),
  afterStep(device) {
    const { a: own, world, name, settings, state } = device;
    if (!own) return;
    const { wasOn } = state;
    state.wasOn = device.number("On") !== 0;
    let touched: (Body | undefined)[] = [];
    if (!state.wasOn) for (const held of world.devices.madeBy(device)) world.removeDevice(held);
    else if (!wasOn) touched = world.contacts.bodiesTouching(own.id);
    else
      touched = collisionsInvolving(world.contacts.begun, [own]).flatMap((hit) =>
        hit.sensor ? [] : world.body(otherBodyId(hit, own.id)),
      );
    for (const other of touched) {
      const key = `${name} holds ${other?.id}`;
      if (!other || !METALS.has(other.settings.material.name) || world.devices.named(key)) continue;
      if (world.devices.breakableWeldsLeft <= 0) {
        world.onWarning(`The magnet "${name}" could not take hold. ${TOO_MANY_BREAKABLE_WELDS}.`);
        break;
      }
      const setup = {
        name: key,
        kind: "joint",
        typeName: "magnet",
        type: grip,
        settings,
        collide: true,
        maker: name,
      } as const;
      world.addDevice(setup, own, other, other.pose, other.pose);
    }
    device.write("Held", world.devices.madeBy(device).length);
  },
});
