/** Other chips as entities. Such an entity is virtual, and its key is the chip's number. */
import { type ChipInfo, ChipNumber } from "../../../../protocol/index";
import { bodyWithId, host } from "../core/bridge";
import { type Entity, Quaternion, Vector } from "../core/values";
import { chipIdentity, entityBody, tickStamp, type VirtualEntity, virtualEntities } from "../entity/entity";

/** A chip never moves on its carrier, so only its existence needs a check in each tick. */
const knownChips = new Map<number, { stamp: number; readonly entity: VirtualEntity }>();

function virtualChip({ carrier, pos, quat, otherOwner }: ChipInfo): VirtualEntity {
  const [offset, rotation] = [new Vector(...pos), new Quaternion(...quat)];
  return {
    className: "gmod_wire_expression2",
    model: "",
    parent: null,
    otherOwner,
    pos: () => entityBody(bodyWithId(carrier))?.toWorld(offset) ?? offset.mul(1),
    quat: () => entityBody(bodyWithId(carrier))?.quat().mul(rotation) ?? rotation.mul(1),
  };
}

function findChip(number: number): VirtualEntity | undefined {
  const known = knownChips.get(number);
  if (known?.stamp === tickStamp()) return known.entity;
  const info = host.describeChip(number);
  if (!info) return void knownChips.delete(number);
  const entity = known?.entity ?? virtualChip(JSON.parse(info));
  knownChips.set(number, { stamp: tickStamp(), entity });
  return entity;
}

export function isChipKey(entity: Entity): entity is bigint {
  return typeof entity === "bigint" && entity >= ChipNumber.First;
}

/**
 * Chips come and go without this chip's knowledge, so `virtualEntities` looks their keys up on the host. The chip also
 * takes the `id()` by which other chips know it.
 */
function joinChipEntities(): number {
  const stored = virtualEntities.get.bind(virtualEntities);
  virtualEntities.get = (key) => (isChipKey(key) ? findChip(Number(key)) : stored(key));
  virtualEntities.has = (key) => virtualEntities.get(key) !== undefined;
  const number = host.ownChipNumber();
  chipIdentity.id = 2 * number + 2;
  return number;
}

export const ownNumber = joinChipEntities();

export function chipWithNumber(number: number): Entity {
  return number === ownNumber ? true : BigInt(number);
}
