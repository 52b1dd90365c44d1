import { SPACE, simulate } from "./simulation";

export const gate = (action, inputs = {}, rest = {}) => ({ type: "gate", action, inputs, ...rest });

/** A simulation of these parts and wires in empty space. */
export const circuit = (parts, wires = {}, { files, world, ...rest } = {}) =>
  simulate({ world: { ...SPACE, ...world }, parts, wires, ...rest }, { files });

/** A gate's output. A vector or an angle is a list of three numbers. */
export function outputOf(signals, name, port = "Out") {
  const prefix = `${name}.${port}`;
  return signals[prefix] ?? Object.keys(signals).flatMap((key) => (key.startsWith(`${prefix}.`) ? signals[key] : []));
}

/** Sets the inputs of the gate "g" to each row in turn, and returns its output after one tick of each. */
export function respond(sim, rows, port = "Out") {
  return rows.map((inputs) => {
    for (const [name, value] of Object.entries(inputs)) sim.set(`g.${name}`, value);
    sim.step();
    return outputOf(sim.signals(), "g", port);
  });
}
