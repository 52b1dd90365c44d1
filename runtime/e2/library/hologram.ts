/** Holograms live here, in the chip, as phantoms. */
import { Call } from "../../guest/protocol";
import { callHost } from "./bridge";
import { fuelOwed } from "./budget";
import { chipCarrier, type Entity, type Phantom, phantoms } from "./entity";
import { looksOf } from "./entity-looks";
import { entityPos, entityQuat } from "./entity-pose";
import { complain } from "./errors";
import { type HologramModel, hologramModel } from "./hologram-models";
import { Quaternion, Vector } from "./values";

export interface Clip {
  enabled?: boolean;
  /** The plane is in this entity's frame; or with null, in the world's. */
  plane?: { frame: Entity; point: Vec; normal: Vec };
}

/** A bit for each thing that the host may need to be told. */
export const STALE = { pose: 1, look: 2, clips: 4 };

/** About what it takes to send one hologram. */
const SENDING_FUEL = 600;

export const holograms = {
  byIndex: new Map<number, Hologram>(),
  freeSlots: [] as number[],
  stale: [] as Hologram[],
  /** The bodies that have been parents. Their holograms go with them. */
  carriers: new Set<Body>(),
  made: 0,
};

export class Hologram implements Phantom {
  readonly className = "gmod_wire_hologram";
  readonly index: number;
  readonly key: bigint;
  readonly slot: number;
  parent: Entity = null;
  children: Set<Hologram> | undefined;
  /** In the parent's frame. No script holds these objects, or the scale. */
  at = new Vector(0, 0, 0);
  turn = new Quaternion(1, 0, 0, 0);
  scale = new Vector(1, 1, 1);
  form = hologramModel("cube") as HologramModel;
  /** Red, green, blue and alpha. */
  readonly color = [255, 255, 255, 255];
  shaded = true;
  hidden = false;
  clips: Clip[] | undefined;
  stale = 0;

  constructor(index: number) {
    this.index = index;
    this.key = BigInt(++holograms.made);
    this.slot = holograms.freeSlots.pop() ?? holograms.byIndex.size;
    holograms.byIndex.set(index, this);
    phantoms.set(this.key, this);
    // `entity:setColor` writes into this list, so whoever takes it may change the look.
    const takeColor = (): number[] => {
      this.touch(STALE.look);
      return this.color;
    };
    Object.defineProperty(looksOf(this.key), "color", { get: takeColor });
  }

  get model(): string {
    return this.form.path;
  }

  pos(): Vec {
    let [{ at }, above] = [this as Hologram, this.parent];
    for (let next = hologramOf(above); next; next = hologramOf(above)) {
      at = next.turn.rotate(at).add(next.at);
      above = next.parent;
    }
    return above ? entityQuat(above).rotate(at).add(entityPos(above)) : at.mul(1);
  }

  quat(): Quat {
    let [{ turn }, above] = [this as Hologram, this.parent];
    for (let next = hologramOf(above); next; next = hologramOf(above)) {
      turn = next.turn.mul(turn);
      above = next.parent;
    }
    return above ? entityQuat(above).mul(turn) : turn.mul(1);
  }

  box(): [Vec, Vec] {
    const [x, y, z] = this.form.size;
    const bottom = this.form.shape.includes("dome") ? 0 : -z / 2;
    return [new Vector(-x / 2, -y / 2, bottom), new Vector(x / 2, y / 2, bottom + z)];
  }

  /** As in the game, what is not finite is ignored. */
  setAt({ x, y, z }: Vec): void {
    if (!Number.isFinite(x + y + z)) return;
    this.at = new Vector(x, y, z);
    this.touch(STALE.pose);
  }

  setTurn(turn: Quat): void {
    if (!Number.isFinite(turn.w)) return;
    this.turn = turn;
    this.touch(STALE.pose);
  }

  moveTo(pos: Vec): void {
    const { parent } = this;
    this.setAt(
      parent
        ? entityQuat(parent)
            .conj()
            .rotate(pos.sub(entityPos(parent)))
        : pos,
    );
  }

  turnTo(turn: Quat): void {
    this.setTurn(this.parent ? entityQuat(this.parent).conj().mul(turn) : turn);
  }

  place(pos: Vec, turn: Quat): void {
    this.moveTo(pos);
    this.turnTo(turn.normalized());
  }

  /** It stays where it is. Nothing may become its own ancestor. */
  attach(parent: Entity): void {
    if (parent === this.parent) return;
    const above = hologramOf(parent);
    for (let each = above; each; each = hologramOf(each.parent)) if (each === this) return;
    const [pos, turn] = [this.pos(), this.quat()];
    hologramOf(this.parent)?.children?.delete(this);
    this.parent = parent;
    if (above) above.children = (above.children ?? new Set()).add(this);
    else if (parent && typeof parent === "object" && parent !== chipCarrier) holograms.carriers.add(parent);
    this.place(pos, turn);
  }

  /** Its children go with it, as in the game. */
  remove(): void {
    const doomed: Hologram[] = [this];
    hologramOf(this.parent)?.children?.delete(this);
    for (const each of doomed) {
      holograms.byIndex.delete(each.index);
      holograms.freeSlots.push(each.slot);
      phantoms.delete(each.key);
      each.stale = 0;
      callHost(Call.PlaceHologram, each.slot);
      if (each.children) doomed.push(...each.children);
    }
  }

  touch(bits: number): void {
    if (this.stale === 0) {
      holograms.stale.push(this);
      fuelOwed.total += SENDING_FUEL;
    }
    this.stale |= bits;
  }
}

export function hologramOf(entity: Entity): Hologram | undefined {
  const phantom = typeof entity === "bigint" ? phantoms.get(entity) : undefined;
  return phantom instanceof Hologram ? phantom : undefined;
}

export function hologramAt(index: number): Hologram | undefined {
  return holograms.byIndex.get(Math.floor(index)) ?? complain(`There is no hologram ${index}`, undefined);
}
