import type { Assembly } from "../body/assembly";
import type { Body } from "../body/body";
import { type DragSurface, dragSurfacesOf } from "../body/drag-surface";
import { withSharedHiddenClass } from "../body/hidden-class";
import { gravityOn } from "../body/traits";
import type { Immersion } from "../geometry/clip";
import { immersionOf } from "../geometry/immersion";
import { volume } from "../geometry/shape";
import { type Motion, type Pose, poseToWorld, toWorld } from "../math/pose";
import { unrotate } from "../math/quat";
import { cubicMetres } from "../math/units";
import { addScaledInto, isZero, length, scratch, sub, type Vec3, vec3 } from "../math/vec3";
import { AIR_ANGULAR_DRAG, AIR_DRAG, angularDrag, linearDrag, WATER_DRAG } from "./drag";
import type { DragAccumulator } from "./drag-accumulator";
import { heightAbove, type Water, type WindArea, waterAt, windAt } from "./volumes";

export interface FluidSettings {
  readonly airDensity: number;
  /** The air's density for buoyancy, in kg/m³. */
  readonly airBuoyancy: number;
  /** Drag that would decelerate a body by less than this many units/s² is skipped. */
  readonly dragThreshold: number;
  /** The initial wind. */
  readonly wind: Vec3;
  readonly windAreas: readonly WindArea[];
  readonly water: readonly Water[];
}

/** The part of the world that `Fluids` uses. */
interface FluidContext {
  readonly settings: FluidSettings & { readonly gravity: number };
  readonly tickRate: number;
  readonly assemblies: ReadonlySet<Assembly>;
}

/** A drag surface with its current world pose. */
interface PlacedSurface {
  readonly surface: DragSurface;
  /** The motion of the surface's body. */
  readonly motion: Motion;
  readonly pose: Pose;
  readonly centre: Vec3;
  /** `centre`, or undefined if that is the assembly's mass centre. */
  readonly forcePoint: Vec3 | undefined;
}

const SLIP = scratch();

/** The centre of the result is in world coordinates. */
function worldImmersionOf({ surface: { collider }, pose, centre }: PlacedSurface, water: Water): Immersion {
  const height = heightAbove(water, centre);
  if (Math.abs(height) >= collider.boundingRadius) return { fraction: Number(height < 0), centre };
  const local = immersionOf(collider.shape, unrotate(pose.rot, water.normal), -heightAbove(water, pose.pos));
  return { fraction: local.fraction, centre: toWorld(pose, local.centre) };
}

/** The volume that the collider displaces when fully submerged, in m³. */
function displacedVolume({ body: { settings }, collider }: DragSurface): number {
  if (settings.buoyancy === "volume") return collider.sensor ? 0 : cubicMetres(volume(collider.shape));
  return (settings.mass * collider.massFraction) / collider.density;
}

/** Buoyancy and drag in air and water. */
export class Fluids {
  /** The global wind, in units/s. */
  wind: Vec3;
  readonly #waters: readonly Water[];
  readonly #windAreas: readonly WindArea[];

  constructor(private readonly world: FluidContext) {
    this.wind = world.settings.wind;
    this.#waters = world.settings.water.map((water) => withSharedHiddenClass(water));
    this.#windAreas = world.settings.windAreas;
  }

  setWind(wind: Vec3): void {
    this.wind = wind;
    for (const { joltBody, hasInfiniteMass } of this.world.assemblies) if (!hasInfiniteMass) joltBody.wake();
  }

  /** Whether wind or a water current exerts drag on a body. */
  isCarriedByFlow({ pos, settings }: Body): boolean {
    const { water, windAreas, airDensity } = this.world.settings;
    if (settings.drag !== true) return false;
    const flow = waterAt(water, pos, settings.shape.boundingRadius)?.flow;
    const feelsAir = (settings.dragCoefficient ?? airDensity) > 0;
    return (flow !== undefined && !isZero(flow)) || (feelsAir && !isZero(windAt(windAreas, this.wind, pos)));
  }

  /** Adds one surface's buoyancy and drag. Returns the surface's submerged part as a fraction of its body's mass. */
  applyTo(surface: DragSurface, motion: Motion, submergedSoFar: number, dragSum: DragAccumulator): number {
    const { collider, isCentred } = surface;
    const centre = isCentred ? motion.pos : toWorld(motion, collider.centroid);
    const pose = surface.isAligned ? motion : poseToWorld(motion, collider.pose);
    const placed = { surface, motion, pose, centre, forcePoint: isCentred ? undefined : centre };
    const sample = surface.samplePerShape ? centre : motion.pos;
    this.#applyAir(placed, this.#windAreas.length ? windAt(this.#windAreas, this.wind, sample) : this.wind, dragSum);
    return this.#waters.length ? this.#applyWaterAt(placed, sample, submergedSoFar, dragSum) : 0;
  }

  /** Updates the body's `wet` status from its submerged fraction. */
  updateWet(body: Body, submerged: number): void {
    if (this.#waters.length && body.status.wet !== submerged > 0) body.setStatus({ wet: submerged > 0 });
  }

  #applyAir(placed: PlacedSurface, wind: Vec3, dragSum: DragAccumulator): void {
    const { airDensity, airBuoyancy } = this.world.settings;
    const { surface, motion, pose, forcePoint } = placed;
    const { drag, dragCoefficient } = surface;
    if (airBuoyancy) this.#applyBuoyancy(surface, airBuoyancy, 1, forcePoint);
    if (drag) this.#applyAngularDrag(placed, AIR_ANGULAR_DRAG * airDensity, dragSum);
    if (drag !== true || (dragCoefficient ?? airDensity) === 0) return;
    const slip = addScaledInto(SLIP, forcePoint ? surface.body.assembly.velocityAt(forcePoint) : motion.vel, wind, -1);
    const k =
      dragCoefficient === undefined
        ? AIR_DRAG * airDensity * linearDrag(surface, pose.rot, slip)
        : dragCoefficient * surface.collider.massFraction * length(slip);
    this.#applyLinearDrag(surface, k, slip, forcePoint, dragSum);
  }

  #applyWaterAt(placed: PlacedSurface, sample: Vec3, submergedSoFar: number, dragSum: DragAccumulator): number {
    const { body, collider, samplePerShape } = placed.surface;
    const water = waterAt(
      this.#waters,
      sample,
      samplePerShape ? collider.boundingRadius : body.settings.shape.boundingRadius,
    );
    const immersion = water && worldImmersionOf(placed, water);
    if (!water || !immersion?.fraction) return 0;
    this.#applyWater(placed, water, immersion, dragSum);
    if (submergedSoFar === 0 && body.status.wet === false) this.#applyEntryDrag(body, water, dragSum);
    return immersion.fraction * collider.massFraction;
  }

  #applyWater(placed: PlacedSurface, water: Water, { fraction, centre }: Immersion, dragSum: DragAccumulator): void {
    const { surface, pose } = placed;
    const { drag, waterDensityScale, waterResistanceScale } = surface.body.settings;
    const point = fraction === 1 ? placed.forcePoint : centre;
    const coefficient = WATER_DRAG * water.resistance * waterResistanceScale * fraction;
    this.#applyBuoyancy(surface, water.density * waterDensityScale, fraction, point);
    if (drag) this.#applyAngularDrag(placed, coefficient, dragSum);
    if (drag !== true) return;
    const slip = addScaledInto(SLIP, surface.body.assembly.velocityAt(centre), water.flow, -1);
    this.#applyLinearDrag(surface, coefficient * linearDrag(surface, pose.rot, slip), slip, point, dragSum);
  }

  #applyEntryDrag(body: Body, water: Water, dragSum: DragAccumulator): void {
    const { drag, waterResistanceScale } = body.settings;
    if (drag !== true) return;
    const slip = sub(body.vel, water.flow);
    const swept = dragSurfacesOf(body).reduce(
      (sum, surface) => sum + linearDrag(surface, poseToWorld(body.pose, surface.collider.pose).rot, slip),
      0,
    );
    const coefficient = WATER_DRAG * water.resistance * waterResistanceScale;
    dragSum.addLinearDrag(coefficient * swept * water.entry * this.world.tickRate, slip, body.pos);
  }

  /**
   * Buoyancy is capped so that a very light body cannot leave the fluid within one tick. Such a body floats slightly
   * lower.
   */
  #applyBuoyancy(surface: DragSurface, density: number, fraction: number, point: Vec3 | undefined): void {
    const { body, collider } = surface;
    const { settings, tickRate } = this.world;
    const gravity = gravityOn(body.settings, settings.gravity);
    if (gravity === 0) return;
    const side = Math.min(collider.boxSize.x, collider.boxSize.y, collider.boxSize.z);
    const maxMass = body.assembly.mass * Math.max(2, (side * tickRate * tickRate) / Math.abs(gravity));
    body.assembly.addForce(
      vec3(0, 0, Math.min(maxMass, density * displacedVolume(surface)) * fraction * gravity),
      point,
    );
  }

  #applyLinearDrag(
    surface: DragSurface,
    k: number,
    slip: Vec3,
    point: Vec3 | undefined,
    dragSum: DragAccumulator,
  ): void {
    const { dragThreshold } = this.world.settings;
    if (dragThreshold === 0 || k * length(slip) >= dragThreshold * surface.body.assembly.mass)
      dragSum.addLinearDrag(k, slip, point);
  }

  #applyAngularDrag(
    { surface, motion: { angVel }, pose }: PlacedSurface,
    coefficient: number,
    dragSum: DragAccumulator,
  ): void {
    if (coefficient === 0) return;
    const k = coefficient * angularDrag(surface, pose.rot, angVel);
    if (k) dragSum.addAngularDrag(angVel, k, k);
  }
}
