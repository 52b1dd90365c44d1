/** Creates and deletes wires. An entity stands for the target of its `wirelink()`: this chip, or a body's first part. */
import { host } from "../core/bridge";
import { softError } from "../core/errors";
import type { E2Array, Entity } from "../core/values";
import { wirelinkTarget } from "../port/wirelink-value";
import { entityWirelink, wirelinkInputs, wirelinkOutputs } from "./wirelink";

/**
 * Wires an input of this entity to an output of another, in place of any wire that the input has. Returns 1 if both ports
 * exist, their types match and the wire is new. The last three arguments are the wire's appearance, which is not drawn.
 * @e2 entity:createWire(entity, string, string): number
 * @e2 entity:createWire(entity, string, string, number, vector, string): number
 */
export function wireCreate(entity: Entity, source: Entity, input: string, output: string): number {
  const [to, from] = [entity, source].map((each) => wirelinkTarget(entityWirelink(each)));
  return to && from ? host.createWire(to, input, from, output) : 0;
}

/**
 * Removes the wire of one of the entity's inputs. Returns 1 if the input had a wire.
 * @e2 entity:deleteWire(string): number
 */
export function wireDelete(entity: Entity, input: string): number {
  const name = wirelinkTarget(entityWirelink(entity));
  return (name && host.deleteWire(name, input)) || softError(`The input "${input}" has no wire`, 0);
}

/**
 * An array of the names of the entity's inputs.
 * @e2 entity:getWireInputs(): array
 */
export function entityInputNames(entity: Entity): E2Array {
  return wirelinkInputs(entityWirelink(entity));
}

/**
 * An array of the names of the entity's outputs.
 * @e2 entity:getWireOutputs(): array
 */
export function entityOutputNames(entity: Entity): E2Array {
  return wirelinkOutputs(entityWirelink(entity));
}
