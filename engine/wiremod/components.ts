/** Wiremod gives many a vector a second time, as one number port for each component. */
import { type PortSpec, port } from "../device/definition";
import type { PortValue } from "../math/ports";
import { toTriple, type Vec3 } from "../math/vec3";

/** The name of the whole value's port, and then those of its three components. */
export type PortNames = readonly [whole: string, ...components: string[]];

export const withComponents = ([whole, ...components]: PortNames, spec: PortSpec): Record<string, PortSpec> => ({
  [whole]: spec,
  ...Object.fromEntries(components.map((name) => [name, port("number", `One component of \`${whole}\`.`)])),
});

export function componentValues([whole, ...components]: PortNames, value: Vec3): Record<string, PortValue> {
  const [x, y, z] = toTriple(value);
  return { [whole]: value, [components[0]]: x, [components[1]]: y, [components[2]]: z };
}
