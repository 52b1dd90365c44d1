import type { Body } from "../body";
import type { Immersion } from "../geometry/clip";
import type { Piece } from "../geometry/form";
import { immerse } from "../geometry/immersion";
import { volume } from "../geometry/shape";
import { type Motion, ORIGIN, type Pose, poseToWorld, toWorld } from "../math/pose";
import { unrotate } from "../math/quat";
import { addScaledInto, isZero, length, scratch, sub, type Vec3, vec3 } from "../math/vec3";
import type { Resistance } from "../resistance";
import { gravityOn } from "../traits";
import { cubicMetres } from "../units";
import type { World } from "../world";
import { AIR_DRAG, AIR_SPIN_DRAG, churn, sweep, WATER_DRAG } from "./drag";
import { heightAbove, type Water, waterAt, windAt } from "./volumes";

/** One of a body's pieces, where it is now. */
interface Placed {
  readonly body: Body;
  /** The body's. */
  readonly motion: Motion;
  readonly piece: Piece;
  readonly pose: Pose;
  readonly centre: Vec3;
  /** `centre`, unless that is the assembly's mass centre. */
  readonly lever: Vec3 | undefined;
}

const SLIP = scratch();

/** In the world's frame. */
function immersionOf({ piece, pose, centre }: Placed, water: Water): Immersion {
  const height = heightAbove(water, centre);
  if (Math.abs(height) >= piece.reach) return { fraction: Number(height < 0), centre };
  const local = immerse(piece.shape, unrotate(pose.rot, water.normal), -heightAbove(water, pose.pos));
  return { fraction: local.fraction, centre: toWorld(pose, local.centre) };
}

/** The kilograms that a fluid of 1 kg/m³ would give way for the whole piece. */
function displacement({ body: { settings }, piece }: Placed): number {
  if (settings.buoyancy === "volume") return piece.sensor ? 0 : cubicMetres(volume(piece.shape));
  return (settings.mass * piece.share) / piece.density;
}

/** What air and water do to bodies. */
export class Fluids {
  /** The wind everywhere, in units/s. */
  wind: Vec3;

  constructor(private readonly world: World) {
    this.wind = world.settings.wind;
  }

  setWind(wind: Vec3): void {
    this.wind = wind;
    for (const { rigid, fixed } of this.world.assemblies) if (!fixed) rigid.wake();
  }

  /** Whether wind or a flow drags at a body. */
  carries({ pos, settings }: Body): boolean {
    const { water, windAreas, airDensity } = this.world.settings;
    if (settings.drag !== true) return false;
    const flow = waterAt(water, pos, settings.form.reach)?.flow;
    const feelsAir = (settings.dragCoefficient ?? airDensity) > 0;
    return (flow !== undefined && !isZero(flow)) || (feelsAir && !isZero(windAt(windAreas, this.wind, pos)));
  }

  /** Gives a body its buoyancy and drag, and returns the share of it that is under water. */
  actOn(body: Body, motion: Motion, resistance: Resistance): number {
    const { water: waters, windAreas } = this.world.settings;
    const { form, samplePerShape } = body.settings;
    const central = body.offset === ORIGIN && form.pieces.length === 1;
    let submerged = 0;
    for (const piece of form.pieces) {
      if (piece.share === 0) continue;
      const centre = central ? motion.pos : toWorld(motion, piece.centre);
      const pose = piece.pose === ORIGIN ? motion : poseToWorld(motion, piece.pose);
      const placed = { body, motion, piece, pose, centre, lever: central ? undefined : centre };
      const sample = samplePerShape ? centre : motion.pos;
      this.#air(placed, windAreas.length ? windAt(windAreas, this.wind, sample) : this.wind, resistance);
      if (waters.length === 0) continue;
      const water = waterAt(waters, sample, samplePerShape ? piece.reach : form.reach);
      const immersion = water && immersionOf(placed, water);
      if (!water || !immersion?.fraction) continue;
      this.#water(placed, water, immersion, resistance);
      if (submerged === 0 && body.condition.wet === false) this.#enter(body, water, resistance);
      submerged += immersion.fraction * piece.share;
    }
    if (waters.length && body.condition.wet !== submerged > 0) body.befall({ wet: submerged > 0 });
    return submerged;
  }

  #air(placed: Placed, wind: Vec3, resistance: Resistance): void {
    const { airDensity, airBuoyancy } = this.world.settings;
    const { body, piece, pose, lever } = placed;
    const { drag, dragCoefficient } = body.settings;
    if (airBuoyancy) this.#lift(placed, airBuoyancy, 1, lever);
    if (drag) this.#churn(placed, AIR_SPIN_DRAG * airDensity, resistance);
    if (drag !== true || (dragCoefficient ?? airDensity) === 0) return;
    const slip = addScaledInto(SLIP, lever ? body.assembly.velocityAt(lever) : placed.motion.vel, wind, -1);
    const k =
      dragCoefficient === undefined
        ? AIR_DRAG * airDensity * sweep(piece, pose.rot, slip)
        : dragCoefficient * piece.share * length(slip);
    this.#drag(body, k, slip, lever, resistance);
  }

  #water(placed: Placed, water: Water, { fraction, centre }: Immersion, resistance: Resistance): void {
    const { body, piece, pose } = placed;
    const { drag, waterDensityScale, waterResistanceScale } = body.settings;
    const point = fraction === 1 ? placed.lever : centre;
    const thickness = WATER_DRAG * water.resistance * waterResistanceScale * fraction;
    this.#lift(placed, water.density * waterDensityScale, fraction, point);
    if (drag) this.#churn(placed, thickness, resistance);
    if (drag !== true) return;
    const slip = sub(body.assembly.velocityAt(centre), water.flow);
    this.#drag(body, thickness * sweep(piece, pose.rot, slip), slip, point, resistance);
  }

  #enter(body: Body, water: Water, resistance: Resistance): void {
    const { drag, form, waterResistanceScale } = body.settings;
    if (drag !== true) return;
    const slip = sub(body.vel, water.flow);
    const swept = form.pieces.reduce(
      (sum, piece) => sum + (piece.share && sweep(piece, poseToWorld(body.pose, piece.pose).rot, slip)),
      0,
    );
    const thickness = WATER_DRAG * water.resistance * waterResistanceScale;
    resistance.slow(thickness * swept * water.entry * this.world.tickRate, slip, body.pos);
  }

  /** A body so light that it would leap out of the fluid within a tick is lifted less, and floats a little lower. */
  #lift(placed: Placed, density: number, fraction: number, point: Vec3 | undefined): void {
    const { body, piece } = placed;
    const { settings, tickRate } = this.world;
    const gravity = gravityOn(body.settings, settings.gravity);
    if (gravity === 0) return;
    const side = Math.min(piece.sides.x, piece.sides.y, piece.sides.z);
    const most = body.assembly.mass * Math.max(2, (side * tickRate * tickRate) / Math.abs(gravity));
    body.assembly.addForce(vec3(0, 0, Math.min(most, density * displacement(placed)) * fraction * gravity), point);
  }

  #drag(body: Body, k: number, slip: Vec3, point: Vec3 | undefined, resistance: Resistance): void {
    if (k * length(slip) >= this.world.settings.dragThreshold * body.assembly.mass) resistance.slow(k, slip, point);
  }

  #churn({ motion: { spin }, piece, pose }: Placed, thickness: number, resistance: Resistance): void {
    if (thickness === 0) return;
    const k = thickness * churn(piece, pose.rot, spin);
    if (k) resistance.brake(spin, k, k);
  }
}
