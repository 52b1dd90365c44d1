/** Converts an AdvDupe2 file to a scene. Every entity becomes a body, and may add a part, a joint or a chip. */
import { MAX_SHAPES } from "../../scene/geometry";
import { MAX_COUNTS } from "../../scene/parse";
import { InputError } from "../../text/errors";
import type { ImportSource } from "../input/source";
import type { ImportOutput } from "../output/import-output";
import { sceneText } from "../output/scene-text";
import { type DupeConstraint, readConstraints } from "./contraption/constraints";
import type { DisjointSets } from "./contraption/disjoint-sets";
import { CHIP_CLASS, type DupeEntity, PROP_CLASS, readEntities, SEAT_CLASS } from "./contraption/entities";
import { gyrationsOf } from "./contraption/inertia";
import { overlappingPairs } from "./contraption/overlaps";
import { closeJoints, groupsOf, raiseAboveGround, unfreezeVehicles } from "./contraption/placement";
import { mergeStackedSockets } from "./contraption/sockets";
import { ScriptFiles } from "./e2/sources";
import { decodeDupe } from "./format/container";
import { Identities } from "./format/identities";
import { SavedTable } from "./format/saved-table";
import { ModelLibrary } from "./models/model-library";
import { addBody } from "./scene/bodies";
import { addChip } from "./scene/chips";
import { addJoints, CONTROLLER_KINDS } from "./scene/joints";
import { KeyBindings } from "./scene/keys";
import { addParts, isPartClass } from "./scene/parts";
import { SceneBuilder } from "./scene/scene-builder";
import { addWires, MARKER_CLASSES } from "./scene/wires";

/** The classes that a body alone stands for. */
const BODY_CLASSES = [
  PROP_CLASS,
  SEAT_CLASS,
  "gmod_wheel",
  "gmod_balloon",
  "gmod_anchor",
  "primitive_shape",
  ...MARKER_CLASSES,
];

const WIRE_WHEEL_CLASS = "gmod_wire_wheel";

const isDevice = (className: string): boolean =>
  isPartClass(className) ||
  CONTROLLER_KINDS.has(className) ||
  className === CHIP_CLASS ||
  className === WIRE_WHEEL_CLASS;

function checkCounts(root: SavedTable): void {
  if (root.table("Entities").raw.size === 0) throw new InputError("The dupe has no entities.");
  for (const [key, limit] of [
    ["Entities", MAX_COUNTS.bodies],
    ["Constraints", MAX_COUNTS.joints],
  ] as const) {
    const { size } = root.table(key).raw;
    if (size > limit)
      throw new InputError(`The dupe is too large: it has ${size} ${key.toLowerCase()}, and the limit is ${limit}.`);
  }
}

/** Stops the collisions of a guessed shape with the bodies that it starts inside. True shapes may overlap on purpose. */
function separateOverlaps(
  constraints: readonly DupeConstraint[],
  assemblies: DisjointSets<DupeEntity>,
  scene: SceneBuilder,
): void {
  const entities = [...scene.entities.values()];
  const exempt = new Set(
    constraints
      .filter(({ collides }) => !collides)
      .flatMap(({ ends: [a, b] }) => [`${a.entity?.body} ${b.entity?.body}`, `${b.entity?.body} ${a.entity?.body}`]),
  );
  const counts = (p: DupeEntity, q: DupeEntity): boolean =>
    Boolean(p.geometry.shapeGuess ?? q.geometry.shapeGuess) && !exempt.has(`${p.body} ${q.body}`);
  const { names, report } = scene.output;
  for (const [p, q] of overlappingPairs(entities, assemblies, counts)) {
    scene.add("joints", names.claim("overlap", "joint"), { type: "noCollide", a: p.body, b: q.body });
    report.guess(
      `${p.name} with ${q.name}`,
      "A guessed shape starts inside the other body, so the two do not collide.",
    );
  }
}

function reportPlainBody(entity: DupeEntity, { output: { report }, terminals }: SceneBuilder): void {
  const { className, place } = entity;
  if (className === WIRE_WHEEL_CLASS && !terminals.has(entity))
    report.drop(place, "The wheel has no axle, so it is a plain body.");
  if (!isDevice(className) && !BODY_CLASSES.includes(className))
    report.drop(place, `The class ${className} is not supported, so the entity is a plain body.`);
}

/** The editor drives a scene's first seat, so the seats that are wired or linked to a pod controller go first. */
function driversFirst(entities: readonly DupeEntity[], byId: ReadonlyMap<number, DupeEntity>): DupeEntity[] {
  const linked = new Set(
    entities.flatMap(({ wireInfo }) => {
      const wires = wireInfo.table("Wires");
      const ids = [wireInfo.number("pod"), ...wires.keys().map((input) => wires.table(input).number("Src"))];
      return ids.map((id) => byId.get(id ?? Number.NaN));
    }),
  );
  const isPassenger = (entity: DupeEntity): number => Number(entity.className === SEAT_CLASS && !linked.has(entity));
  return entities.toSorted((p, q) => isPassenger(p) - isPassenger(q));
}

/** Returns the scene's text. Throws `InputError` for a file that cannot be read. */
export function importDupe({ bytes, readModel, base }: ImportSource, output: ImportOutput): string {
  const { report, files } = output;
  const file = decodeDupe(bytes);
  const root = new SavedTable(file.root);
  checkCounts(root);
  const saved = root.table("Entities");
  const identities = new Identities(
    file,
    saved.indices().map((id) => saved.table(id)),
  );
  const byId = readEntities(root, { output, identities, models: new ModelLibrary(readModel, files), isDevice });
  const entities = [...byId.values()];
  if (entities.length === 0) throw new InputError("The dupe is damaged: none of its entities has a valid position.");
  if (entities.reduce((sum, { geometry }) => sum + geometry.shapes.length, 0) > MAX_SHAPES)
    throw new InputError(
      `The dupe is too large: its models have over ${MAX_SHAPES} convex pieces. Import it without them.`,
    );
  const constraints = mergeStackedSockets(readConstraints(root, byId, identities, report), report);
  if (root.byteString("Description")) report.drop("The dupe", "Its description is left out.");

  closeJoints(entities, constraints, report);
  raiseAboveGround(entities, constraints, report);
  const assemblies = groupsOf(
    entities,
    constraints,
    ({ type, saved }) => type === "Weld" && !saved.number("forcelimit"),
  );
  const contraptions = groupsOf(entities, constraints, ({ type }) => type !== "NoCollide");
  if (base === "free") for (const entity of entities) entity.frozen = false;
  if (base === undefined) unfreezeVehicles(entities, contraptions, report);

  const scene = new SceneBuilder(output, identities, byId);
  const [keys, scripts] = [new KeyBindings(scene), new ScriptFiles(files, identities)];
  const gyrations = gyrationsOf(constraints, assemblies);
  // A part can be mounted on a seat only after the seat has added its body.
  for (const entity of driversFirst(entities, byId)) addBody(entity, scene, gyrations.get(entity));
  addJoints(constraints, scene, keys);
  separateOverlaps(constraints, assemblies, scene);
  for (const entity of entities) {
    addParts(entity, scene, keys);
    if (entity.className === CHIP_CLASS) addChip(entity, scene, scripts);
    reportPlainBody(entity, scene);
  }
  for (const entity of entities) addWires(entity, scene);
  return sceneText(
    "Imported from an AdvDupe2 file. A number at the end of a name is the entity's number in the dupe.",
    scene.toScene(),
  );
}
