/** Holograms live here, in the chip, as phantoms. */
import { Call } from "../../../protocol/index";
import { callHost } from "./bridge";
import { fuelOwed } from "./budget";
import { chipCarrier, type Entity, type Phantom, phantoms } from "./entity";
import { looksOf } from "./entity-looks";
import { complain } from "./errors";
import { frameWithin, pointInFrame, rootFrame, type WorldFrame } from "./hologram-frames";
import { type HologramModel, hologramModel } from "./hologram-models";
import { Quaternion, Vector } from "./values";

export interface Clip {
  enabled?: boolean;
  /** The plane is in this entity's frame; or with null, in the world's. */
  plane?: { frame: Entity; point: Vec; normal: Vec };
}

/** A bit for each thing that the host may need to be told. */
export const STALE = { pose: 1, look: 2, clips: 4 };

/** Times its bit, about what it takes to send one of those. */
const SENDING_FUEL = 400;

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
  /** The parent, if that is a hologram. */
  above: Hologram | undefined;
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
  /** Its pose in the world, as of when the first ancestor that is no hologram was at `rootWas`. */
  known: WorldFrame | undefined;
  root: Entity = null;
  rootWas: WorldFrame | null = null;

  constructor(index: number) {
    this.index = index;
    this.key = BigInt(++holograms.made);
    this.slot = holograms.freeSlots.pop() ?? holograms.byIndex.size;
    holograms.byIndex.set(index, this);
    phantoms.set(this.key, this);
    Object.defineProperty(looksOf(this.key), "color", colorOnLoan(this.key));
  }

  get model(): string {
    return this.form.path;
  }

  pos(): Vec {
    return this.frame().at.mul(1);
  }

  quat(): Quat {
    return this.frame().turn.mul(1);
  }

  /** It is worked out again only if this or an ancestor has moved. A chain may be too long for recursion. */
  frame(): WorldFrame {
    const unknown: Hologram[] = [];
    let base: WorldFrame | null | undefined;
    let each: Hologram | undefined = this;
    for (; each; each = each.above) {
      if (each.known) base ??= each.root ? rootFrame(each.root) : null;
      if (each.known && each.rootWas === base) break;
      unknown.push(each);
    }
    const root = each ? each.root : unknown[unknown.length - 1].parent;
    base ??= root ? rootFrame(root) : null;
    let frame = each?.known ?? base;
    for (each = unknown.pop(); each; each = unknown.pop()) {
      frame = frame ? frameWithin(frame, each.at, each.turn) : { at: each.at, turn: each.turn };
      each.known = frame;
      each.root = root;
      each.rootWas = base;
    }
    return frame as WorldFrame;
  }

  moved(): void {
    this.touch(STALE.pose);
    if (!this.known) return;
    const affected: Hologram[] = [this];
    for (let each = affected.pop(); each; each = affected.pop()) {
      if (each.known && each.children) affected.push(...each.children);
      each.known = undefined;
    }
  }

  outerFrame(): WorldFrame | undefined {
    return this.above ? this.above.frame() : this.parent ? rootFrame(this.parent) : undefined;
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
    this.moved();
  }

  setTurn(turn: Quat): void {
    const { w, x, y, z } = turn;
    const squared = w * w + x * x + y * y + z * z;
    if (!(squared > 0)) return;
    this.turn = Math.abs(squared - 1) < 1e-9 ? turn : turn.normalized();
    this.moved();
  }

  /** Either may be left as it is. */
  place(pos: Vec | undefined, turn?: Quat): void {
    const outer = this.outerFrame();
    if (pos) this.setAt(outer ? pointInFrame(outer, pos) : pos);
    if (turn) this.setTurn(outer ? outer.turn.conj().mul(turn) : turn);
  }

  /** It stays where it is. Nothing may become its own ancestor. */
  attach(parent: Entity): void {
    if (parent === this.parent) return;
    const above = hologramOf(parent);
    for (let each = above; each; each = each.above) if (each === this) return;
    const { at, turn } = this.frame();
    this.above?.children?.delete(this);
    this.parent = parent;
    this.above = above;
    if (above) above.children = (above.children ?? new Set()).add(this);
    else if (parent && typeof parent === "object" && parent !== chipCarrier) holograms.carriers.add(parent);
    this.moved();
    this.place(at, turn);
  }

  /** Its children go with it, as in the game. */
  remove(): void {
    const doomed: Hologram[] = [this];
    this.above?.children?.delete(this);
    for (const each of doomed) {
      holograms.byIndex.delete(each.index);
      holograms.freeSlots.push(each.slot);
      phantoms.delete(each.key);
      each.stale = 0;
      callHost(Call.PlaceHologram, each.slot);
      if (each.children) doomed.push(...each.children);
    }
  }

  touch(bit: number): void {
    if (this.stale & bit) return;
    if (this.stale === 0) holograms.stale.push(this);
    fuelOwed.total += SENDING_FUEL * bit;
    this.stale |= bit;
  }
}

/** `entity:setColor` writes into the list that it is given. This holds only the key, so that a hologram can be freed. */
function colorOnLoan(key: bigint): PropertyDescriptor {
  return {
    get(): number[] | undefined {
      hologramOf(key)?.touch(STALE.look);
      return hologramOf(key)?.color;
    },
  };
}

export function hologramOf(entity: Entity): Hologram | undefined {
  const phantom = typeof entity === "bigint" ? phantoms.get(entity) : undefined;
  return phantom instanceof Hologram ? phantom : undefined;
}

export function hologramAt(index: number): Hologram | undefined {
  return holograms.byIndex.get(Math.floor(index)) ?? complain(`There is no hologram ${index}`, undefined);
}
