import type { Body } from "../body/body";
import { type DragSurface, dragSurfacesOf } from "../body/drag-surface";
import { withSharedHiddenClass } from "../body/hidden-class";
import { gravityOn } from "../body/traits";
import type { Immersion } from "../geometry/clip";
import { immersionOf as colliderImmersionOf } from "../geometry/immersion";
import { volume } from "../geometry/shape";
import { type Motion, type Pose, poseToWorld, toWorld } from "../math/pose";
import { unrotate } from "../math/quat";
import { cubicMetres } from "../math/units";
import { addScaledInto, isZero, length, scratch, sub, type Vec3, vec3 } from "../math/vec3";
import type { World } from "../world/world";
import { AIR_DRAG, AIR_SPIN_DRAG, churn, sweep, WATER_DRAG } from "./drag";
import type { DragAccumulator } from "./drag-accumulator";
import { heightAbove, type Water, type WindArea, waterAt, windAt } from "./volumes";

/** A vane, where it is now. */
interface Placed {
  readonly vane: DragSurface;
  /** Its body's. */
  readonly motion: Motion;
  readonly pose: Pose;
  readonly centre: Vec3;
  /** `centre`, unless that is the assembly's mass centre. */
  readonly lever: Vec3 | undefined;
}

const SLIP = scratch();

/** In the world's frame. */
function immersionOf({ vane: { piece }, pose, centre }: Placed, water: Water): Immersion {
  const height = heightAbove(water, centre);
  if (Math.abs(height) >= piece.boundingRadius) return { fraction: Number(height < 0), centre };
  const local = colliderImmersionOf(piece.shape, unrotate(pose.rot, water.normal), -heightAbove(water, pose.pos));
  return { fraction: local.fraction, centre: toWorld(pose, local.centre) };
}

/** The kilograms that a fluid of 1 kg/m³ would give way for the whole piece. */
function displacement({ body: { settings }, piece }: DragSurface): number {
  if (settings.buoyancy === "volume") return piece.sensor ? 0 : cubicMetres(volume(piece.shape));
  return (settings.mass * piece.massFraction) / piece.density;
}

/** What air and water do to bodies. */
export class Fluids {
  /** The wind everywhere, in units/s. */
  wind: Vec3;
  readonly #waters: readonly Water[];
  readonly #windAreas: readonly WindArea[];

  constructor(private readonly world: World) {
    this.wind = world.settings.wind;
    this.#waters = world.settings.water.map((water) => withSharedHiddenClass(water));
    this.#windAreas = world.settings.windAreas;
  }

  setWind(wind: Vec3): void {
    this.wind = wind;
    for (const { joltBody: rigid, hasInfiniteMass: fixed } of this.world.assemblies) if (!fixed) rigid.wake();
  }

  /** Whether wind or a flow drags at a body. */
  carries({ pos, settings }: Body): boolean {
    const { water, windAreas, airDensity } = this.world.settings;
    if (settings.drag !== true) return false;
    const flow = waterAt(water, pos, settings.shape.boundingRadius)?.flow;
    const feelsAir = (settings.dragCoefficient ?? airDensity) > 0;
    return (flow !== undefined && !isZero(flow)) || (feelsAir && !isZero(windAt(windAreas, this.wind, pos)));
  }

  /** Gives a vane its buoyancy and drag, and returns the share of its body that it has under water. */
  actOn(vane: DragSurface, motion: Motion, submergedSoFar: number, resistance: DragAccumulator): number {
    const { piece, central } = vane;
    const centre = central ? motion.pos : toWorld(motion, piece.centroid);
    const pose = vane.aligned ? motion : poseToWorld(motion, piece.pose);
    const placed = { vane, motion, pose, centre, lever: central ? undefined : centre };
    const sample = vane.samplePerShape ? centre : motion.pos;
    this.#air(placed, this.#windAreas.length ? windAt(this.#windAreas, this.wind, sample) : this.wind, resistance);
    return this.#waters.length ? this.#dip(placed, sample, submergedSoFar, resistance) : 0;
  }

  /** Notes how much of a body has been found to be under water. */
  soak(body: Body, submerged: number): void {
    if (this.#waters.length && body.status.wet !== submerged > 0) body.setStatus({ wet: submerged > 0 });
  }

  #air(placed: Placed, wind: Vec3, resistance: DragAccumulator): void {
    const { airDensity, airBuoyancy } = this.world.settings;
    const { vane, motion, pose, lever } = placed;
    const { drag, dragCoefficient } = vane;
    if (airBuoyancy) this.#lift(vane, airBuoyancy, 1, lever);
    if (drag) this.#churn(placed, AIR_SPIN_DRAG * airDensity, resistance);
    if (drag !== true || (dragCoefficient ?? airDensity) === 0) return;
    const slip = addScaledInto(SLIP, lever ? vane.body.assembly.velocityAt(lever) : motion.vel, wind, -1);
    const k =
      dragCoefficient === undefined
        ? AIR_DRAG * airDensity * sweep(vane, pose.rot, slip)
        : dragCoefficient * vane.piece.massFraction * length(slip);
    this.#drag(vane, k, slip, lever, resistance);
  }

  #dip(placed: Placed, sample: Vec3, submergedSoFar: number, resistance: DragAccumulator): number {
    const { body, piece, samplePerShape } = placed.vane;
    const water = waterAt(
      this.#waters,
      sample,
      samplePerShape ? piece.boundingRadius : body.settings.shape.boundingRadius,
    );
    const immersion = water && immersionOf(placed, water);
    if (!water || !immersion?.fraction) return 0;
    this.#water(placed, water, immersion, resistance);
    if (submergedSoFar === 0 && body.status.wet === false) this.#enter(body, water, resistance);
    return immersion.fraction * piece.massFraction;
  }

  #water(placed: Placed, water: Water, { fraction, centre }: Immersion, resistance: DragAccumulator): void {
    const { vane, pose } = placed;
    const { drag, waterDensityScale, waterResistanceScale } = vane.body.settings;
    const point = fraction === 1 ? placed.lever : centre;
    const thickness = WATER_DRAG * water.resistance * waterResistanceScale * fraction;
    this.#lift(vane, water.density * waterDensityScale, fraction, point);
    if (drag) this.#churn(placed, thickness, resistance);
    if (drag !== true) return;
    const slip = addScaledInto(SLIP, vane.body.assembly.velocityAt(centre), water.flow, -1);
    this.#drag(vane, thickness * sweep(vane, pose.rot, slip), slip, point, resistance);
  }

  #enter(body: Body, water: Water, resistance: DragAccumulator): void {
    const { drag, waterResistanceScale } = body.settings;
    if (drag !== true) return;
    const slip = sub(body.vel, water.flow);
    const swept = dragSurfacesOf(body).reduce(
      (sum, vane) => sum + sweep(vane, poseToWorld(body.pose, vane.piece.pose).rot, slip),
      0,
    );
    const thickness = WATER_DRAG * water.resistance * waterResistanceScale;
    resistance.slow(thickness * swept * water.entry * this.world.tickRate, slip, body.pos);
  }

  /** A body so light that it would leap out of the fluid within a tick is lifted less, and floats a little lower. */
  #lift(vane: DragSurface, density: number, fraction: number, point: Vec3 | undefined): void {
    const { body, piece } = vane;
    const { settings, tickRate } = this.world;
    const gravity = gravityOn(body.settings, settings.gravity);
    if (gravity === 0) return;
    const side = Math.min(piece.boxSize.x, piece.boxSize.y, piece.boxSize.z);
    const most = body.assembly.mass * Math.max(2, (side * tickRate * tickRate) / Math.abs(gravity));
    body.assembly.addForce(vec3(0, 0, Math.min(most, density * displacement(vane)) * fraction * gravity), point);
  }

  #drag(vane: DragSurface, k: number, slip: Vec3, point: Vec3 | undefined, resistance: DragAccumulator): void {
    const { dragThreshold } = this.world.settings;
    if (dragThreshold === 0 || k * length(slip) >= dragThreshold * vane.body.assembly.mass)
      resistance.slow(k, slip, point);
  }

  #churn({ vane, motion: { angVel: spin }, pose }: Placed, thickness: number, resistance: DragAccumulator): void {
    if (thickness === 0) return;
    const k = thickness * churn(vane, pose.rot, spin);
    if (k) resistance.brake(spin, k, k);
  }
}
