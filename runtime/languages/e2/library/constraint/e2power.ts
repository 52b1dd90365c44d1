/** The constraint functions of the E2Power add-on. Only a weld's force limit is applied. */
import { type Entity, Vector } from "../core/values";
import { addPlannedJoint, addRope, addSlider, addSpring, jointSetting } from "./anchored";
import { removeJointsOfKind, weldEntities } from "./edits";

/**
 * From E2Power. Welds two entities. With two numbers, the first is the force limit.
 * @e2 entity:weldTo(entity, number)
 * @e2 entity:weldTo(entity, number, number)
 */
export function weldToEntity(first: Entity, second: Entity, ...numbers: number[]): void {
  weldEntities(first, second, numbers.length > 1 ? numbers[0] : 0);
}

/**
 * From E2Power. Joins two entities with a hinge, whose axis passes through `firstPoint` and `pointOnAxis`. Both are local
 * to the first entity. The hinge does not break.
 * @e2 entity:axisTo(entity, vector, vector, number, number, number, number, vector)
 */
export function hingeToEntity(
  first: Entity,
  second: Entity,
  firstPoint: Vec,
  _secondPoint: Vec,
  _forceLimit: number,
  _torqueLimit: number,
  friction: number,
  passThrough: number,
  pointOnAxis: Vec,
): void {
  addPlannedJoint({
    type: "axis",
    ends: [first, second],
    at: [first, firstPoint],
    to: [first, pointOnAxis],
    collide: !(passThrough > 0),
    settings: () => ({ friction: jointSetting(friction) }),
  });
}

/**
 * From E2Power. Joins two entities with a ball socket at a point of the second, or at its origin. With a last number
 * above 0, the two do not collide. The socket does not break.
 * @e2 entity:ballsocketTo(entity, number)
 * @e2 entity:ballsocketTo(entity, vector, number, number, number)
 */
export function socketToEntity(first: Entity, second: Entity, ...args: (Vec | number)[]): void {
  addPlannedJoint({
    type: "ballSocket",
    ends: [first, second],
    at: [second, args.length > 1 ? (args[0] as Vec) : new Vector(0, 0, 0)],
    collide: !((args.at(-1) as number) > 0),
  });
}

/**
 * From E2Power. As `slider`.
 * @e2 entity:sliderTo(entity, vector, vector, number)
 */
export function sliderToEntity(first: Entity, second: Entity, firstPoint: Vec, secondPoint: Vec): void {
  addSlider(first, firstPoint, second, secondPoint);
}

/**
 * From E2Power. As `rope`, without an index. The rope does not break.
 * @e2 entity:ropeTo(entity, vector, vector, number, number, number, string, number)
 */
export function ropeToEntity(
  first: Entity,
  second: Entity,
  firstPoint: Vec,
  secondPoint: Vec,
  extraLength: number,
  _forceLimit: number,
  width: number,
  material: string,
  rigid: number,
): void {
  addRope(undefined, first, firstPoint, second, secondPoint, extraLength, width, material, rigid);
}

/**
 * From E2Power. As the longest `hydraulic`, without an index.
 * @e2 entity:elasticTo(entity, vector, vector, number, number, number, string, number, number)
 */
export function springToEntity(
  first: Entity,
  second: Entity,
  firstPoint: Vec,
  secondPoint: Vec,
  ...settings: [constant: number, damping: number, relativeDamping: number, material: string, width: number]
): void {
  addSpring(undefined, first, firstPoint, second, secondPoint, ...settings);
}

/**
 * From a third-party extension. Removes the entity's welds. With a second entity, only welds between the two are
 * removed.
 * @e2 entity:unWeld()
 * @e2 entity:unWeld(entity)
 * @e2 unWeld(entity)
 * @e2 unWeld(entity, entity)
 */
export function removeWelds(entity: Entity, peer?: Entity): void {
  removeJointsOfKind(entity, "weld", peer);
}
