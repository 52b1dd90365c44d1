/** Calls about seats. A seat is identified by its body's id. */
import { z } from "zod";
import type { BodySettings } from "../../../engine/body/body";
import { WeldChange } from "../../../engine/body/pending-assembly";
import { driverOf, isSeat, type Seat, seatWithBody } from "../../../engine/players/seating";
import { seat as seatType } from "../../../engine/seats/seat";
import { anyBody, ownBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { flag, refine, text } from "../../chip/params";
import { SCAN_FUEL } from "../../chip/quota";
import { HostCallError } from "../../sandbox/fault";
import type { WorldDraft } from "../draft/draft";
import { chipContraption } from "../draft/lookup";
import { EDIT_FUEL } from "../draft/prices";

const SEAT_FUEL = 200;

const seatWithId = ({ world }: WorldDraft, id: number): Seat | undefined => seatWithBody(world, world.body(id));

/** A seat that the run has spawned has no device yet, so the operation looks for the device at the commit. */
function enqueueOnSeat(draft: WorldDraft, id: number, operation: (seat: Seat) => void): void {
  draft.enqueueOn([id], () => {
    const seat = seatWithId(draft, id);
    if (seat) operation(seat);
  });
}

/** The chip's own seat, with its driver's body if it has one. A player who sits down accepts the seat's effects. */
const ownSeat = refine(ownBody, (id, draft: WorldDraft) => ({ id, driver: driverOf(seatWithId(draft, id))?.b }));

export const SEAT_CALLS = {
  /** The empty name stands for the first seat in the chip's contraption. Returns 0 if there is no such seat. */
  findSeat: defineCall({
    family: "find",
    fuel: SEAT_FUEL,
    params: [text],
    returns: "number",
    handle(draft: WorldDraft, name) {
      if (name) return draft.findDevice(name, isSeat)?.b?.id ?? 0;
      const bodies = [...(chipContraption(draft.world, draft.run.chip) ?? [])];
      draft.run.charge(bodies.length * SCAN_FUEL);
      return bodies.find(({ id }) => seatWithId(draft, id))?.id ?? 0;
    },
  }),

  /** Returns 0 for an empty seat, and for any other body. */
  findDriver: defineCall({
    fuel: SEAT_FUEL,
    params: [anyBody],
    returns: "number",
    handle(draft: WorldDraft, id) {
      const seat = seatWithId(draft, id);
      draft.run.charge((seat?.b?.deviceCount ?? 0) * SCAN_FUEL);
      return driverOf(seat)?.b?.id ?? 0;
    },
  }),

  lockSeat: defineCall({
    family: "edit",
    fuel: SEAT_FUEL,
    params: [ownBody, flag],
    handle: (draft: WorldDraft, id, locked) =>
      enqueueOnSeat(draft, id, (seat) => {
        seat.state = { ...seat.state, locked };
      }),
  }),

  /** The driver leaves before the tick's step. The flag also kills the driver. */
  ejectDriver: defineCall({
    family: "edit",
    fuel: EDIT_FUEL,
    params: [ownSeat, flag],
    handle(draft: WorldDraft, { id, driver }, kills) {
      if (!driver) return;
      draft.chargeRebuild([id], WeldChange.Split);
      if (kills)
        draft.setStatus(driver.id, { health: 0 }, (body) =>
          draft.world.damage.apply(body, body.status.health ?? 0, "direct"),
        );
      enqueueOnSeat(draft, id, (seat) => {
        seat.state = { ...seat.state, ejects: true };
      });
    },
  }),

  disarmDriver: defineCall({
    family: "edit",
    fuel: SEAT_FUEL,
    params: [ownBody],
    handle: (draft: WorldDraft, id) => enqueueOnSeat(draft, id, (seat) => driverOf(seat)?.write("Weapon", "")),
  }),

  /** Makes a loose seat of a body that this run has spawned. */
  addSeat: defineCall({
    family: "edit",
    fuel: EDIT_FUEL,
    params: [ownBody],
    handle(draft: WorldDraft, id) {
      if (!draft.newBodies.includes(id)) throw new HostCallError("Only a new body can become a seat");
      const { world } = draft;
      const { name } = draft.settingsOf(id) as BodySettings;
      const settings = z.object(seatType.settings).parse({ loose: true });
      const setup = { name, kind: "part", typeName: "seat", type: seatType, settings, collide: true } as const;
      draft.enqueueOn([id], (body) => {
        if (!world.devices.named(name)) world.addDevice(setup, undefined, body, body.pose, body.pose);
      });
    },
  }),
};
