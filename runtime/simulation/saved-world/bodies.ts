/** The portable layer's bodies. Poses are those of a body's origin, as in a scene. */
import { z } from "zod";
import { type Body, type BodySettings, massCentrePoseOf, originOf } from "../../../engine/body/body";
import { DEFAULT_TRAITS, TRAIT_KEYS, type Traits, traitsSchema } from "../../../engine/body/traits";
import { GeometryBudget } from "../../../engine/geometry/budget";
import {
  type Collider,
  type ColliderSettings,
  type CompoundShape,
  createCompoundShape,
} from "../../../engine/geometry/compound-shape";
import { DEFAULT_FILTER, WORLD_ONLY } from "../../../engine/geometry/filter";
import type { Material } from "../../../engine/geometry/materials";
import type { Shape } from "../../../engine/geometry/shape";
import { impossibleInertia, tensorOf } from "../../../engine/geometry/stated-inertia";
import { addImpulses } from "../../../engine/math/impulse";
import type { Pose } from "../../../engine/math/pose";
import { diagonalOf } from "../../../engine/math/tensor";
import { color, identifier, number, triple } from "../../../engine/math/value-schemas";
import { add, fromTriple, isZero, length, maxAbs, sub, toTriple, vec3 } from "../../../engine/math/vec3";
import { PLAYER_MATERIAL } from "../../../engine/players/player";
import { MAX_BODIES, type World } from "../../../engine/world/world";
import { bodyId, list, pose, tick } from "../../saves/schema";
import { writePose } from "../../saves/written-values";
import { materialNamed } from "../../scene/resolve/materials";
import { MAX_VISUALS } from "../../scene/schema/visual";
import { InputError } from "../../text/errors";
import type { JsonLocation } from "../../text/json-location";
import { readShape, type SavedShape, savedShape, writeShape } from "./shapes";
import { readVisual, savedVisual, writeVisual } from "./visuals";

/** A generated name can be longer than one that a scene may give. */
export const entityName = z.string().regex(/^[\w/]{1,400}$/, "Expected a name.");

/** A player's material is in no scene's table, and no scene can give a material this name. */
const PLAYER_MATERIAL_NAME = "(player)";

const velocity = triple(number(-1e9, 1e9)).transform(fromTriple);
const impulse = triple(number(-1e100, 1e100)).transform(fromTriple);
const layers = list(identifier, 32);

const collider = z.object({
  /** An index in `shapes`. */
  shape: z.int().min(0),
  /** Absent for a shape at the body's origin, along its axes. */
  at: pose.refine(({ pos }) => maxAbs(pos) <= 200_000, "The shape is too far from its body.").optional(),
  material: z.string(),
  density: number(1e-9, 1e9),
  /** The collider's share of the body's mass is in proportion to this. Absent for a sensor that has no mass. */
  mass: number(1e-30, 1e30).optional(),
  sensor: z.boolean().optional(),
  filter: z.union([z.literal("worldOnly"), z.object({ layers, mask: layers })]).optional(),
  color: color.optional(),
});

const steadyLoad = triple(number(-1e15, 1e15)).transform(fromTriple);

const body = z.object({
  id: bodyId.min(1),
  name: entityName,
  spawned: z.boolean().optional(),
  /** The keys of a scene's body that are not about its shape, mass or motion. */
  traits: traitsSchema,
  mass: number(1e-6, 1e6),
  material: z.string(),
  colliders: list(collider, 256).refine(({ length }) => length > 0, "A body needs a shape."),
  visuals: list(savedVisual, MAX_VISUALS).optional(),
  /** Present if they are not what the colliders give: the inertia tensor's xx, yy and zz per kilogram, in unit². */
  moments: triple(number(1e-6, 1e10)).optional(),
  /** The tensor's xy, xz and yz, if `moments` is present and they are not all zero. */
  products: triple(number(-1e10, 1e10)).optional(),
  /** Present if it is not what the colliders give. */
  massCenter: triple(number(-200_000, 200_000)).optional(),
  pose,
  /** Of the centre of mass, in world axes: units/s and rad/s. */
  vel: velocity,
  angVel: velocity,
  /** The impulse that the body and those welded to it will receive in the next step, about their centre of mass. */
  impulse: z.object({ linear: impulse, angular: impulse }).optional(),
  asleep: z.boolean().optional(),
  health: z.number().optional(),
  burnsUntil: z.number().optional(),
  wet: z.boolean().optional(),
  stall: z.object({ until: z.number(), vel: velocity, angVel: velocity }).optional(),
  /** The signals `appliedForce` and `appliedTorque`. */
  load: z.object({ force: steadyLoad, torque: steadyLoad }).optional(),
  /** Where a kinematic body is moving to, and the tick at which it arrives. */
  target: z.object({ pose, arrival: tick }).optional(),
});

export const bodiesKeys = { shapes: list(savedShape), bodies: list(body, MAX_BODIES), nextBodyId: bodyId.min(1) };

type SavedBodies = z.output<z.ZodObject<typeof bodiesKeys>>;
type WrittenBodies = z.input<z.ZodObject<typeof bodiesKeys>>;
type SavedBody = z.output<typeof body>;

const nameOfMaterial = (material: Material): string =>
  material === PLAYER_MATERIAL ? PLAYER_MATERIAL_NAME : material.name;

const readMaterial = (world: World, name: string): Material =>
  name === PLAYER_MATERIAL_NAME ? PLAYER_MATERIAL : materialNamed(world.settings.materials, name);

/** Converts a pose from the frame of a body's mass centre to the frame of its origin. */
export const fromOrigin = ({ centreOfMass }: CompoundShape, { pos, rot }: Pose): Pose => ({
  pos: add(pos, centreOfMass),
  rot,
});

function settingsOfCollider(compound: CompoundShape, collider: Collider): ColliderSettings {
  const pose = fromOrigin(compound, collider.pose);
  const isAtOrigin = isZero(pose.pos) && isZero(pose.rot);
  return { ...collider, pose: isAtOrigin ? undefined : pose, mass: collider.massFraction * compound.mass || undefined };
}

function writeCollider(settings: ColliderSettings, indexOfShape: (shape: Shape) => number): z.input<typeof collider> {
  const { shape, pose, material, density = material.density, mass, sensor, filter = DEFAULT_FILTER, color } = settings;
  const chosenFilter = filter === WORLD_ONLY ? "worldOnly" : { layers: [...filter.layers], mask: [...filter.mask] };
  return {
    shape: indexOfShape(shape),
    at: pose && writePose(pose),
    material: nameOfMaterial(material),
    density,
    mass,
    sensor: sensor || undefined,
    filter: filter === DEFAULT_FILTER ? undefined : chosenFilter,
    color,
  };
}

/** The mass properties that differ by more than rounding from what the colliders give. */
function writeStatedMass(
  { inertia, centreOfMass }: CompoundShape,
  colliders: readonly ColliderSettings[],
): Pick<z.input<typeof body>, "moments" | "products" | "massCenter"> {
  const natural = createCompoundShape(colliders);
  const tolerance = 1e-6 * length(diagonalOf(natural.inertia));
  const hasOwnInertia = natural.inertia.some((row, i) => length(sub(row, inertia[i])) > tolerance);
  const products = vec3(inertia[0].y, inertia[0].z, inertia[1].z);
  return {
    moments: hasOwnInertia ? toTriple(diagonalOf(inertia)) : undefined,
    products: hasOwnInertia && !isZero(products) ? toTriple(products) : undefined,
    massCenter: length(sub(natural.centreOfMass, centreOfMass)) > 1e-6 ? toTriple(centreOfMass) : undefined,
  };
}

const changedTraits = (settings: BodySettings): Partial<Traits> =>
  Object.fromEntries(
    TRAIT_KEYS.flatMap((key) => (settings[key] === DEFAULT_TRAITS[key] ? [] : [[key, settings[key]]])),
  );

function writeBody(each: Body, indexOfShape: (shape: Shape) => number): z.input<typeof body> {
  const { id, ownSettings: settings, status, assembly } = each;
  const { name, spawned, mass, material, shape } = settings;
  const { health, burnsUntil, wet, stall, load, kinematicTarget: target } = status;
  const { vel, angVel } = each.motion();
  const { linear, angular } = assembly.pendingImpulse;
  const hasImpulse = assembly.members[0] === each && !(isZero(linear) && isZero(angular));
  const colliders = shape.colliders.map((collider) => settingsOfCollider(shape, collider));
  return {
    id,
    name,
    spawned,
    traits: changedTraits(settings),
    mass,
    material: nameOfMaterial(material),
    colliders: colliders.map((collider) => writeCollider(collider, indexOfShape)),
    visuals: shape.visuals?.map(writeVisual),
    ...writeStatedMass(shape, colliders),
    pose: writePose(each.origin),
    vel: toTriple(vel),
    angVel: toTriple(angVel),
    impulse: hasImpulse ? { linear: toTriple(linear), angular: toTriple(angular) } : undefined,
    asleep: !each.awake || undefined,
    health,
    burnsUntil,
    wet,
    stall: stall && { until: stall.until, vel: toTriple(stall.vel), angVel: toTriple(stall.angVel) },
    load: load && { force: toTriple(load.force), torque: toTriple(load.torque) },
    target: target && { pose: writePose(originOf(shape, target)), arrival: target.arrival },
  };
}

/** No rebuild may be deferred. */
export function writeBodies(world: World): WrittenBodies {
  const shapes = new Map<Shape, number>();
  const indexOfShape = (shape: Shape): number => shapes.get(shape) ?? shapes.set(shape, shapes.size).size - 1;
  const bodies = Array.from(world.bodies(), (each) => writeBody(each, indexOfShape));
  return { shapes: Array.from(shapes.keys(), writeShape), bodies, nextBodyId: world.nextId };
}

function readCompoundShape(world: World, saved: SavedBody, shapeAt: (index: number) => Shape): CompoundShape {
  const colliders = saved.colliders.map(({ shape: index, at, material, filter, ...unchanged }): ColliderSettings => {
    const shape = shapeAt(index);
    if (unchanged.sensor && shape.type === "mesh") throw new InputError("A mesh or a height field cannot be a sensor.");
    return {
      ...unchanged,
      shape,
      pose: at,
      material: readMaterial(world, material),
      filter: filter === "worldOnly" ? WORLD_ONLY : filter,
    };
  });
  const { moments, products, massCenter, visuals } = saved;
  const physical = createCompoundShape(colliders, massCenter && fromTriple(massCenter));
  const compound = visuals ? { ...physical, visuals: visuals.map(readVisual) } : physical;
  if (!moments) return compound;
  const inertia = tensorOf([...moments, ...(products ?? [])]);
  // A script may set moments that no real body has, but it cannot set products.
  const problem = products && impossibleInertia(inertia);
  if (problem) throw new InputError(problem);
  return { ...compound, inertia };
}

function shapeReader(shapes: readonly SavedShape[]): (index: number) => Shape {
  const created: Shape[] = [];
  return (index) => {
    if (index >= shapes.length) throw new InputError("The save lacks this body's shape.");
    created[index] ??= readShape(shapes[index]);
    return created[index];
  };
}

/** Call this inside an edit of an empty world. Throws `SceneError`. */
export function addBodies(world: World, { shapes, bodies, nextBodyId }: SavedBodies, root: JsonLocation): void {
  const [shapeAt, budget] = [shapeReader(shapes), new GeometryBudget()];
  for (const [i, saved] of bodies.entries()) {
    root.child("bodies", i).attempt(() => {
      const { id, name, spawned, traits, mass, vel, angVel, health, burnsUntil, wet, stall, load, target } = saved;
      if (id < world.nextId || id >= nextBodyId) throw new InputError("The ids must ascend, and be below nextBodyId.");
      if (name === "world" || world.bodyNamed(name)) throw new InputError("This name is already in use.");
      const shape = readCompoundShape(world, saved, shapeAt);
      const excess = budget.add(shape);
      if (excess) throw new InputError(excess);
      world.bodyTable.nextId = id;
      const settings = { ...traits, name, spawned, shape, mass, material: readMaterial(world, saved.material) };
      const kinematicTarget = target && { ...massCentrePoseOf(shape, target.pose), arrival: target.arrival };
      world
        .addBody(settings, { ...massCentrePoseOf(shape, saved.pose), vel, angVel })
        .setStatus({ health, burnsUntil, wet, stall, load, kinematicTarget });
    });
  }
  world.bodyTable.nextId = nextBodyId;
}

/** Restores what belongs to assemblies, so call this after the edit that added the bodies. */
export function restoreAssemblies(world: World, { bodies }: SavedBodies): void {
  for (const { id, asleep, impulse } of bodies) {
    const { assembly } = world.body(id) as Body;
    if (asleep) assembly.joltBody.sleep();
    if (impulse)
      assembly.addImpulse(
        addImpulses(assembly.clampedImpulse(impulse.linear), assembly.clampedAngularImpulse(impulse.angular)),
      );
  }
}
