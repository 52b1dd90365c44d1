/** Reads a dupe's entities: their names, poses, geometry and parents. */
import type { Pose } from "../../../../engine/math/pose";
import { fromAngles } from "../../../../engine/math/quat";
import { add, vec3, ZERO } from "../../../../engine/math/vec3";
import { quote } from "../../../text/suggestions";
import type { ImportOutput } from "../../output/import-output";
import type { Identities } from "../format/identities";
import type { SavedTable } from "../format/saved-table";
import { primitiveGeometry, SEAT_GEOMETRY, standInGeometry, withMakeSpherical } from "../models/entity-geometry";
import type { Geometry } from "../models/geometry";
import type { ModelLibrary } from "../models/model-library";
import { stemOfModel } from "../models/named-models";
import { DisjointSets } from "./disjoint-sets";

export const PROP_CLASS = "prop_physics";
export const SEAT_CLASS = "prop_vehicle_prisoner_pod";
export const CHIP_CLASS = "gmod_wire_expression2";

/** The values of Source's collision groups that touch only the map: two for debris, "in vehicle" and "world". */
const GROUND_ONLY_GROUPS = [1, 2, 10, 20];

export interface DupeEntity {
  readonly className: string;
  /** In lower case. Empty if the dupe has none, or if the path names a player. */
  readonly model: string;
  readonly saved: SavedTable;
  readonly modifiers: SavedTable;
  /** Wiremod's wires and links. */
  readonly wireInfo: SavedTable;
  /** The name of the entity's part, joint or chip, or of its body if it is nothing more. */
  readonly name: string;
  readonly body: string;
  /** The entity, as a report names it. */
  readonly place: string;
  readonly geometry: Geometry;
  readonly collidesWith: "all" | "ground" | "nothing";
  pose: Pose;
  frozen: boolean;
  parent?: DupeEntity;
}

export interface EntitySources {
  readonly output: ImportOutput;
  readonly identities: Identities;
  readonly models: ModelLibrary;
  /** Whether an entity of this class becomes a part, a joint or a chip beside its body. */
  isDevice(className: string): boolean;
}

function geometryOf(
  saved: SavedTable,
  className: string,
  path: string,
  place: string,
  sources: EntitySources,
): Geometry {
  if (className === SEAT_CLASS) return SEAT_GEOMETRY;
  const primitive = className.startsWith("primitive_") ? primitiveGeometry(saved) : undefined;
  const fileName = sources.identities.screen(stemOfModel(path)) ?? "model";
  const { geometry, problem } = primitive ? { geometry: primitive, problem: "" } : sources.models.find(path, fileName);
  if (problem) sources.output.report.guess(place, `The model's .phy file was not used, because ${problem}.`);
  const modifier = saved.table("EntityMods").table("MakeSphericalCollisions");
  return withMakeSpherical(geometry ?? standInGeometry(className, path), modifier);
}

function collisionsOf(saved: SavedTable): DupeEntity["collidesWith"] {
  const modifiers = saved.table("EntityMods");
  if (modifiers.table("ncEverything").flag("noWorld")) return "nothing";
  const group = modifiers.number("CollisionGroupMod") ?? saved.number("CollisionGroup") ?? 0;
  return GROUND_ONLY_GROUPS.includes(group) ? "ground" : "all";
}

function readEntity(id: number, saved: SavedTable, height: number, sources: EntitySources): DupeEntity | undefined {
  const { identities, output } = sources;
  const physics = saved.table("PhysicsObjects").table(0);
  const [pos, angles = ZERO] = [physics.triple("Pos"), physics.triple("Angle")];
  if (!pos) {
    output.report.drop(`entity ${id}`, "The entity has no valid position.");
    return undefined;
  }
  const written = (saved.text("Class") ?? PROP_CLASS).slice(0, 64).toLowerCase().replace(/\W/g, "_");
  const isKnown = written === PROP_CLASS || written === SEAT_CLASS || sources.isDevice(written);
  const className = (isKnown ? written : identities.screen(written)) || "unknown";
  const path = (saved.text("Model") ?? "").slice(0, 260).toLowerCase().replaceAll("\\", "/");
  const model = identities.screen(path) ?? "";
  const modifiers = saved.table("EntityMods");
  const label = identities.screen(modifiers.table("WireName").text("name") || saved.text("_name"));
  const kind =
    className === SEAT_CLASS ? "seat" : className === CHIP_CLASS ? "chip" : className.replace(/^gmod_(wire_)?/, "");
  const stem = className === PROP_CLASS ? stemOfModel(model).slice(0, 40) || "prop" : kind;
  const name = output.names.claim(label && label !== "generic" ? label : `${stem}_${id}`, "entity");
  const place = name.endsWith(`_${id}`) ? name : `${name} (entity ${id})`;
  return {
    className,
    model,
    saved,
    modifiers,
    wireInfo: modifiers.table("WireDupeInfo"),
    name,
    body: sources.isDevice(className) ? output.names.claim(`${name}_body`, "body") : name,
    place,
    geometry: geometryOf(saved, className, path, place, sources),
    collidesWith: collisionsOf(saved),
    pose: { pos: add(pos, vec3(0, 0, height)), rot: fromAngles(angles) },
    // The saved flag is true for a body that can move.
    frozen: !physics.flag("Frozen"),
  };
}

function linkParents(entities: ReadonlyMap<number, DupeEntity>, { report }: ImportOutput): void {
  const families = new DisjointSets<DupeEntity>();
  for (const child of entities.values()) {
    const id = child.saved.table("BuildDupeInfo").number("DupeParentID");
    if (id === undefined) continue;
    const parent = entities.get(id);
    if (!parent) report.drop(child.place, "The entity's parent is not in the dupe, so the entity has none.");
    else if (!families.join(child, parent))
      report.drop(child.place, "The entity's parent would close a cycle of parents.");
    // The game freezes every child, which follows its parent all the same.
    else Object.assign(child, { parent, frozen: false });
  }
}

/** The entities by their numbers, in ascending order. The copy's origin is above the world's, at its saved height. */
export function readEntities(root: SavedTable, sources: EntitySources): Map<number, DupeEntity> {
  const table = root.table("Entities");
  const savedHeight = root.table("HeadEnt").number("Z") ?? 0;
  const height = Math.abs(savedHeight) < 1e5 ? savedHeight : 0;
  const entities = new Map<number, DupeEntity>();
  for (const id of table.indices()) {
    const entity = readEntity(id, table.table(id), height, sources);
    if (entity) entities.set(id, entity);
  }
  for (const key of table.keys()) {
    if (typeof key === "number") continue;
    const place = `entity ${quote(sources.identities.screen(key) ?? "…")}`;
    sources.output.report.drop(place, "The entity's key is not a number.");
  }
  linkParents(entities, sources.output);
  return entities;
}
