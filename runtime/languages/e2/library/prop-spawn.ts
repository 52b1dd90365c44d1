/** Making props, and removing them. */
import { type Entity, entityIsValid, isEntityValue, phantoms, physicsOf, removeBody, unlessRefused } from "./entity";
import { entityBoxSize } from "./entity-box";
import { entityModel } from "./entity-identity";
import { isOthersBody, worldMeasures } from "./entity-measures";
import { entityAngles, entityPointOut } from "./entity-pose";
import { complain, warnOnce } from "./errors";
import { isPlayerEntity } from "./player-owner";
import { mayChange } from "./prop-edit";
import { modelStandIn } from "./prop-models";
import { finiteAngles, withinMap } from "./prop-place";
import { spawnedProps } from "./prop-register";
import { Angle, type List, type Table, Vector } from "./values";

const propSpawning = { stays: true };

/** What a spawn leaves for the rest of its run. */
const FUEL_AFTER_SPAWN = 300_000;

/**
 * 1 if the chip's quota has room for another body, and this run has the fuel to spawn it.
 * @e2 propCanCreate(): number
 */
export function propMaySpawn(): number {
  return fuelLeft() > FUEL_AFTER_SPAWN && worldMeasures().spawnsLeft > 0 ? 1 : 0;
}

/**
 * With 0, a reload removes the props that are spawned from now on. All go when the chip is removed.
 * @e2 propSpawnUndo(number)
 */
export function propSetStaying(on: number): void {
  propSpawning.stays = on !== 0;
}

/** The place and the angles may each be left out. Whether it is frozen comes last. */
type Placing = (Vec | Ang | number)[];

function spawnProp(model: string, shape: () => SpawnOptions, placing: Placing): Entity {
  if (!propMaySpawn()) {
    warnOnce(
      "propSpawn gave no entity: the chip has all the bodies that its quota allows, or this run is short of fuel.",
    );
    return complain("Prop limit reached! (cooldown or max)", null);
  }
  const pos = placing.find((each) => each instanceof Vector) ?? entityPointOut(true, new Vector(0, 0, 25));
  const angles = placing.find((each) => each instanceof Angle) ?? entityAngles(true);
  const pose = { pos: withinMap(pos), angles: finiteAngles(angles), frozen: (placing.at(-1) as number) > 0 };
  const prop = unlessRefused(null, () => spawn({ ...shape(), ...pose }));
  const { byBody } = spawnedProps;
  // Props also go by damage and by other chips.
  if (byBody.size % 256 === 255) for (const old of byBody.keys()) if (!physicsOf(old)) byBody.delete(old);
  if (prop) byBody.set(prop, { model, time: curtime(), stays: propSpawning.stays });
  return prop;
}

/**
 * Spawns a plain shape that stands in for a model, frozen if the last number is above 0. Without a place, it is 25 units
 * above the chip. It gives no entity if `propCanCreate` is 0.
 * @e2 propSpawn(string, number): entity
 * @e2 propSpawn(string, vector, number): entity
 * @e2 propSpawn(string, angle, number): entity
 * @e2 propSpawn(string, vector, angle, number): entity
 */
export function propOfModel(model: string, ...placing: Placing): Entity {
  return /\.mdl$/i.test(model) ? spawnProp(model.toLowerCase(), () => modelStandIn(model), placing) : null;
}

/**
 * Spawns a prop with another's model. For a body of the scene, that is a box with its size, mass and material.
 * @e2 propSpawn(entity, number): entity
 * @e2 propSpawn(entity, vector, number): entity
 * @e2 propSpawn(entity, angle, number): entity
 * @e2 propSpawn(entity, vector, angle, number): entity
 */
export function propLike(template: Entity, ...placing: Placing): Entity {
  if (!entityIsValid(template)) return null;
  const [model, own] = [entityModel(template), physicsOf(template)];
  if (model || !own) return propOfModel(model, ...placing);
  return spawnProp("", () => ({ box: entityBoxSize(own), mass: own.mass(), material: own.material() }), placing);
}

function discardEntity(entity: Entity): void {
  const target = physicsOf(entity);
  phantoms.get(entity as bigint)?.remove?.();
  if (!target) return;
  unlessRefused(undefined, () => removeBody(target));
  if (!physicsOf(target)) spawnedProps.byBody.delete(target);
}

/**
 * Removes it at once. To remove the chip is to remove its carrier.
 * @e2 entity:propDelete()
 * @e2 entity:propDissolve()
 * @e2 entity:propDissolve(number)
 * @e2 entity:propDissolve(number, number)
 */
export function propRemove(entity: Entity): void {
  if (mayChange(entity, "delete")) discardEntity(entity);
}

/**
 * Removes it. It leaves no pieces, and a model that would explode in the game does not.
 * @e2 entity:propBreak()
 */
export function propShatter(entity: Entity): void {
  if (mayChange(entity, "break")) discardEntity(entity);
}

/**
 * Removes each entity in the array that the chip may change, and says how many that was.
 * @e2 array:propDelete(): number
 */
export function propRemoveListed(items: List): number {
  const doomed = [...new Set(Object.values(items))]
    .filter(isEntityValue)
    .filter((each) => entityIsValid(each) && !isPlayerEntity(each) && !isOthersBody(physicsOf(each)));
  for (const each of doomed) discardEntity(each);
  return doomed.length;
}

/**
 * Removes each entity in the table that the chip may change, and says how many that was.
 * @e2 table:propDelete(): number
 */
export function propRemoveTabled(table: Table): number {
  return propRemoveListed(Array.from(table.values(), ([, item]) => item));
}

/**
 * Removes every prop that the chip has spawned.
 * @e2 propDeleteAll()
 */
export function propRemoveAll(): void {
  propRemoveListed([...spawnedProps.byBody.keys()]);
}
