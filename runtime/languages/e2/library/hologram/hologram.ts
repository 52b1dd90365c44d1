/** The state of a hologram. Holograms are virtual entities that live in the chip's heap. */
import { deferredFuel } from "../budget/budget";
import { host } from "../core/bridge";
import { softError } from "../core/errors";
import { type Entity, Quaternion, Vector } from "../core/values";
import { appearanceOf } from "../entity/appearance";
import { chipCarrier, type VirtualEntity, virtualEntities } from "../entity/entity";
import { composeFrame, pointToLocal, rootFrame, type WorldFrame } from "./frames";
import { type HologramModel, hologramModel } from "./models";

export interface Clip {
  enabled?: boolean;
  /** The point and normal are in the local frame of the entity `frame`, or in the world frame if that is null. */
  plane?: { frame: Entity; point: Vec; normal: Vec };
}

/** Dirty bits: one for each group of properties that is sent to the host in one call. */
export const DIRTY = { pose: 1, appearance: 2, clips: 4 };

/** Sending one group costs about this much fuel, multiplied by the group's dirty bit. */
const SENDING_FUEL = 400;

export const holograms = {
  byIndex: new Map<number, Hologram>(),
  freeSlots: [] as number[],
  dirty: [] as Hologram[],
  /** The bodies that have been a hologram's parent. Removing one also removes its holograms. */
  carriers: new Set<Body>(),
  created: 0,
};

export class Hologram implements VirtualEntity {
  readonly className = "gmod_wire_hologram";
  readonly index: number;
  readonly key: bigint;
  readonly slot: number;
  parent: Entity = null;
  /** The parent, if that is a hologram. */
  parentHologram: Hologram | undefined;
  children: Set<Hologram> | undefined;
  /** The pose in the parent's frame. Scripts can mutate vectors, so they get only copies of these and of `scale`. */
  localPos = new Vector(0, 0, 0);
  localRotation = new Quaternion(1, 0, 0, 0);
  scale = new Vector(1, 1, 1);
  modelInfo = hologramModel("cube") as HologramModel;
  /** Red, green, blue and alpha. */
  readonly color = [255, 255, 255, 255];
  shaded = true;
  hidden = false;
  clips: Clip[] | undefined;
  dirty = 0;
  /** The world pose, which is valid while `root` is at `cachedRootFrame`. */
  cachedFrame: WorldFrame | undefined;
  /** The nearest ancestor that is not a hologram. */
  root: Entity = null;
  cachedRootFrame: WorldFrame | null = null;

  constructor(index: number) {
    this.index = index;
    this.key = BigInt(++holograms.created);
    this.slot = holograms.freeSlots.pop() ?? holograms.byIndex.size;
    holograms.byIndex.set(index, this);
    virtualEntities.set(this.key, this);
    Object.defineProperty(appearanceOf(this.key), "color", colorAccessor(this.key));
  }

  get model(): string {
    return this.modelInfo.path;
  }

  pos(): Vec {
    return this.frame().pos.mul(1);
  }

  quat(): Quat {
    return this.frame().rotation.mul(1);
  }

  /** Recomputes the world pose only if this hologram or an ancestor has moved. A chain may be too long for recursion. */
  frame(): WorldFrame {
    const uncached: Hologram[] = [];
    let base: WorldFrame | null | undefined;
    let each: Hologram | undefined = this;
    for (; each; each = each.parentHologram) {
      if (each.cachedFrame) base ??= each.root ? rootFrame(each.root) : null;
      if (each.cachedFrame && each.cachedRootFrame === base) break;
      uncached.push(each);
    }
    const root = each ? each.root : uncached[uncached.length - 1].parent;
    base ??= root ? rootFrame(root) : null;
    let frame = each?.cachedFrame ?? base;
    for (each = uncached.pop(); each; each = uncached.pop()) {
      frame = frame
        ? composeFrame(frame, each.localPos, each.localRotation)
        : { pos: each.localPos, rotation: each.localRotation };
      each.cachedFrame = frame;
      each.root = root;
      each.cachedRootFrame = base;
    }
    return frame as WorldFrame;
  }

  invalidatePose(): void {
    this.markDirty(DIRTY.pose);
    if (!this.cachedFrame) return;
    const affected: Hologram[] = [this];
    for (let each = affected.pop(); each; each = affected.pop()) {
      if (each.cachedFrame && each.children) affected.push(...each.children);
      each.cachedFrame = undefined;
    }
  }

  parentFrame(): WorldFrame | undefined {
    return this.parentHologram ? this.parentHologram.frame() : this.parent ? rootFrame(this.parent) : undefined;
  }

  box(): [Vec, Vec] {
    const [x, y, z] = this.modelInfo.size;
    const bottom = this.modelInfo.shape.includes("dome") ? 0 : -z / 2;
    return [new Vector(-x / 2, -y / 2, bottom), new Vector(x / 2, y / 2, bottom + z)];
  }

  /** As in Wiremod, a position that is not finite is ignored. */
  setLocalPos({ x, y, z }: Vec): void {
    if (!Number.isFinite(x + y + z)) return;
    this.localPos = new Vector(x, y, z);
    this.invalidatePose();
  }

  setLocalRotation(rotation: Quat): void {
    const { w, x, y, z } = rotation;
    const squared = w * w + x * x + y * y + z * z;
    if (!(squared > 0)) return;
    this.localRotation = Math.abs(squared - 1) < 1e-9 ? rotation : rotation.normalized();
    this.invalidatePose();
  }

  /** Sets the pose in the world frame. An undefined argument leaves that half of the pose unchanged. */
  setPose(pos: Vec | undefined, rotation?: Quat): void {
    const parent = this.parentFrame();
    if (pos) this.setLocalPos(parent ? pointToLocal(parent, pos) : pos);
    if (rotation) this.setLocalRotation(parent ? parent.rotation.conj().mul(rotation) : rotation);
  }

  /** Keeps the world pose. A parent that would create a cycle is ignored. */
  attach(parent: Entity): void {
    if (parent === this.parent) return;
    const parentHologram = hologramOf(parent);
    for (let each = parentHologram; each; each = each.parentHologram) if (each === this) return;
    const { pos, rotation } = this.frame();
    this.parentHologram?.children?.delete(this);
    this.parent = parent;
    this.parentHologram = parentHologram;
    if (parentHologram) parentHologram.children = (parentHologram.children ?? new Set()).add(this);
    else if (parent && typeof parent === "object" && parent !== chipCarrier) holograms.carriers.add(parent);
    this.invalidatePose();
    this.setPose(pos, rotation);
  }

  /** Also removes all descendants, as Wiremod does. */
  remove(): void {
    const removed: Hologram[] = [this];
    this.parentHologram?.children?.delete(this);
    for (const each of removed) {
      holograms.byIndex.delete(each.index);
      holograms.freeSlots.push(each.slot);
      virtualEntities.delete(each.key);
      each.dirty = 0;
      host.removeHologram(each.slot);
      if (each.children) removed.push(...each.children);
    }
  }

  markDirty(bit: number): void {
    if (this.dirty & bit) return;
    if (this.dirty === 0) holograms.dirty.push(this);
    deferredFuel.total += SENDING_FUEL * bit;
    this.dirty |= bit;
  }
}

/**
 * `entity:setColor` writes into the array that this getter returns. The getter captures only the key, so that a deleted
 * hologram can be garbage-collected.
 */
function colorAccessor(key: bigint): PropertyDescriptor {
  return {
    get(): number[] | undefined {
      hologramOf(key)?.markDirty(DIRTY.appearance);
      return hologramOf(key)?.color;
    },
  };
}

export function hologramOf(entity: Entity): Hologram | undefined {
  const virtual = typeof entity === "bigint" ? virtualEntities.get(entity) : undefined;
  return virtual instanceof Hologram ? virtual : undefined;
}

export function hologramAt(index: number): Hologram | undefined {
  return holograms.byIndex.get(Math.floor(index)) ?? softError(`There is no hologram ${index}`, undefined);
}
