/** Connects the wires that each entity has saved for its inputs. */
import type { DevicePorts } from "../../../scene/device-types";
import { quote } from "../../../text/suggestions";
import type { SceneObject } from "../../output/scene-text";
import type { DupeEntity } from "../contraption/entities";
import { type SavedTable, textOf } from "../format/saved-table";
import { numbersIn } from "./parts";
import type { SceneBuilder, Terminal } from "./scene-builder";

type PortType = DevicePorts["inputs"][string];

/** A signal, or a constant for a source that never changes. */
type Source = PortType & ({ readonly signal: string } | { readonly constant: string });

/** A scene's limit on the text of an input. */
const MAX_CONSTANT = 1000;

export const MARKER_CLASSES = ["gmod_wire_emarker", "gmod_wire_adv_emarker"];

function findPort(terminal: Terminal, direction: "input" | "output", written: string): [string, PortType] | undefined {
  const ports = direction === "input" ? terminal.inputs : terminal.outputs;
  const names = [terminal.aliases?.[direction]?.get(written), written];
  // The gate `7seg` has an output called A, so its input A is called Value here.
  if (direction === "input" && written === "A") names.push("Value");
  const name = names.find((each) => each !== undefined && Object.hasOwn(ports, each));
  return name === undefined ? undefined : [name, ports[name]];
}

const entitySource = ({ body }: DupeEntity): Source => ({ type: "body", signal: `${body}.entity` });

/** An entity marker's outputs are its linked entities. */
function markerSource({ wireInfo }: DupeEntity, output: string, scene: SceneBuilder): Source | undefined {
  const marks = [wireInfo.number("mark"), ...numbersIn(wireInfo.table("marks"))].flatMap(
    (id) => scene.entity(id) ?? [],
  );
  const constant = JSON.stringify(marks.map(({ body }) => ({ entity: body })));
  if (output === "Entities")
    return constant.length <= MAX_CONSTANT ? { type: "string", encodes: "array", constant } : undefined;
  const mark = /^Entity\d*$/.test(output) && marks[Number(output.slice("Entity".length) || 1) - 1];
  return mark ? entitySource(mark) : undefined;
}

/** A wirelink needs a part. Scripts take one to a plain entity in order to call its `entity()`. */
function addWirelinkTarget(entity: DupeEntity, scene: SceneBuilder): Terminal | undefined {
  const name = scene.output.names.claim(`${entity.name}_link`, "link");
  const part = scene.addDevice("parts", name, entity.place, { type: "constant", on: entity.body }, { value: 0 });
  scene.attach(entity, part && { ...part, outputs: {} });
  return part;
}

function sourceOf(entity: DupeEntity, output: string, scene: SceneBuilder): Source | undefined {
  const terminal = scene.terminals.get(entity)?.[0];
  const port = terminal && findPort(terminal, "output", output);
  if (port) return { ...port[1], signal: `${terminal.name}.${port[0]}` };
  // ACF's entities output themselves as `Entity`.
  if (output === "entity" || (output === "Entity" && entity.className.startsWith("acf_"))) return entitySource(entity);
  if (["wirelink", "link", "Memory"].includes(output)) {
    const target = terminal ?? (output === "Memory" ? undefined : addWirelinkTarget(entity, scene));
    return target && { type: "string", encodes: "wirelink", signal: `${target.name}.wirelink` };
  }
  return MARKER_CLASSES.includes(entity.className) ? markerSource(entity, output, scene) : undefined;
}

/** Returns the reason if the wire cannot be connected. */
function connect(terminal: Terminal, input: string, wire: SavedTable, scene: SceneBuilder): string | undefined {
  const port = findPort(terminal, "input", input);
  if (!port) return "The wire is left out, because the scene has no such input.";
  const from = scene.entity(wire.number("Src"));
  if (!from) return "The wire is left out, because its source is not in the dupe.";
  const source = sourceOf(from, wire.text("SrcId") ?? String(wire.number("SrcId")), scene);
  if (!source)
    return `The wire is left out, because the scene lacks its output on an entity of the class ${from.className}.`;
  const [name, { type, encodes }] = port;
  if (source.type !== type || (source.encodes && encodes && source.encodes !== encodes))
    return "The wire is left out, because its two ends have different types.";
  const { [name]: _, ...inputs } = (terminal.entry.inputs ?? {}) as SceneObject;
  const constants = "constant" in source ? { ...inputs, [name]: source.constant } : inputs;
  terminal.entry.inputs = Object.keys(constants).length ? constants : undefined;
  if ("signal" in source) scene.addWire(`${terminal.name}.${name}`, source.signal);
  else scene.wires.delete(`${terminal.name}.${name}`);
  return undefined;
}

export function addWires(entity: DupeEntity, scene: SceneBuilder): void {
  const wires = entity.wireInfo.table("Wires");
  const terminals = scene.terminals.get(entity) ?? [];
  for (const key of wires.keys()) {
    const input = textOf(String(key));
    let problem = terminals.length ? undefined : "The wire is left out, because it leads to a plain body.";
    // An entity's terminals all have the same ports.
    for (let i = 0; i < terminals.length && !problem; i++)
      problem = connect(terminals[i], input, wires.table(key), scene);
    if (problem)
      scene.output.report.drop(`input ${quote(scene.identities.screen(input) ?? "…")} of ${entity.name}`, problem);
  }
}
