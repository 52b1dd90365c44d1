/** The actions that the vector and angle families share. */
import { clamp } from "../../math/units";
import { add, sameVector, scale, sub, toTriple, type Vec3, vec3, ZERO } from "../../math/vec3";
import { type Action, action, type Family, TIMED } from "../action/action";
import { A_TO_H, flag, number, string } from "../action/ports";
import { binary, clampedSelect, identity, type PortsOf, unary } from "../action/templates";
import { formatNumber, roundHalfUp } from "../lua/numbers";

export const mapComponents = ({ x, y, z }: Vec3, law: (component: number) => number): Vec3 =>
  vec3(law(x), law(y), law(z));

const clampBetween = (value: number, a: number, b: number): number => clamp(value, Math.min(a, b), Math.max(a, b));

export const componentClamp = (type: PortsOf<Vec3>): Action =>
  action(
    "Limits each component of A to the same component of the two bounds.",
    type("A", "Min", "Max"),
    type("Out"),
    ([v, a, b]) => vec3(clampBetween(v.x, a.x, b.x), clampBetween(v.y, a.y, b.y), clampBetween(v.z, a.z, b.z)),
  );

export function tripleActions(prefix: string, type: PortsOf<Vec3>, components: [string, string, string]): Family {
  const out = type("Out");
  const actions: Family = {
    ident: identity(type),
    convto: action(`The ${prefix} with these components.`, number(...components), out, ([x, y, z]) => vec3(x, y, z)),
    convfrom: action("A's components.", type("A"), number(...components), ([a]) => toTriple(a)),
    add: action("The sum of the inputs.", type(...A_TO_H), out, (values) => values.reduce(add)),
    sub: binary("A − B.", type, type, sub),
    neg: unary("−A.", type, type, (a) => scale(a, -1)),
    mul: binary("A × B, component by component.", type, type, (a, b) => vec3(a.x * b.x, a.y * b.y, a.z * b.z)),
    mulcomp: action("A, scaled by B.", [...type("A"), ...number("B")], out, ([a, b]) => scale(a, b)),
    round: unary("Rounds each component to a whole number.", type, type, (a) => mapComponents(a, roundHalfUp)),
    clampn: action(
      "Limits each component of A to the two bounds.",
      [...type("A"), ...number("Min", "Max")],
      out,
      ([v, a, b]) => mapComponents(v, (component) => clampBetween(component, a, b)),
    ),
    shiftl: unary("Moves A's first component to the end.", type, type, ({ x, y, z }) => vec3(y, z, x)),
    shiftr: unary("Moves A's last component to the front.", type, type, ({ x, y, z }) => vec3(z, x, y)),
    compeq: binary("1 if A and B are exactly equal.", type, flag, sameVector),
    compineq: binary("1 if A and B differ.", type, flag, (a, b) => !sameVector(a, b)),
    select: clampedSelect(type),
    tostr: unary("A as text, such as `[1,2.5,3]`.", type, string, (a) => `[${toTriple(a).map(formatNumber)}]`),
    derive: action(
      "A's change in the last tick, per second.",
      type("A"),
      out,
      ([a], { variables, world }) => {
        const change = sub(a, variables.previous);
        variables.previous = a;
        return scale(change, world.tickRate);
      },
      { ...TIMED, variables: { previous: ZERO } },
    ),
  };
  return Object.fromEntries(Object.entries(actions).map(([key, each]) => [`${prefix}_${key}`, each]));
}
