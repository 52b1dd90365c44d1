/** Applies the guest's edits to an object, and reads its properties. */
import { clamp } from "../../engine/math/units";
import { json, type Rest } from "../chip/params";
import { ScreenLimit, ScreenProperty } from "../protocol/index";
import { HostCallError } from "../sandbox/fault";
import { centreOf, moveVertices, wrapAngle } from "./geometry";
import { copyObject, hasField, type Pose2D, type ScreenObject } from "./objects";

/** The fields of an object, in the order of `ScreenProperty`. */
const NUMBER_FIELDS = [
  "x",
  "y",
  "angle",
  "width",
  "height",
  "size",
  "radius",
  "fidelity",
  "red",
  "green",
  "blue",
  "alpha",
  "horizontalAlign",
  "verticalAlign",
  "targetX",
  "targetY",
  "targetZ",
  "directionality",
  "body",
] as const;

const TEXT_FIELDS = [
  ["text", ScreenLimit.Text],
  ["font", ScreenLimit.Font],
  ["material", ScreenLimit.Material],
] as const;

/** The fuel for each argument of an edit, and for each coordinate that an edit moves. */
export const VALUE_FUEL = 5;

const MAX_MAGNITUDE = 1e9;

/** A save is JSON, so every stored number must be finite. */
export const finite = (value: number): number => clamp(value || 0, -MAX_MAGNITUDE, MAX_MAGNITUDE);

function validValue(property: ScreenProperty, value: number): number {
  if (property === ScreenProperty.Angle) return wrapAngle(value);
  if (property === ScreenProperty.Fidelity) return Math.trunc(clamp(value, 3, 180));
  if (property === ScreenProperty.HorizontalAlign || property === ScreenProperty.VerticalAlign)
    return Math.trunc(clamp(value, 0, 2));
  return property === ScreenProperty.Directionality ? Math.sign(value) : value;
}

export const withPose = (object: ScreenObject, pose: Pose2D): ScreenObject => ({
  ...object,
  x: finite(pose.x),
  y: finite(pose.y),
  angle: wrapAngle(pose.angle),
  vertices: moveVertices(object.vertices, object, pose).map(finite),
});

/** Returns an edited copy of the object. A property that the object's type lacks is ignored. */
export function editObject(old: ScreenObject, { args, start }: Rest, charge: (fuel: number) => void): ScreenObject {
  const object = copyObject(old);
  /** The pose that `object.vertices` belong to. */
  let pose: Pose2D = old;
  let end: number[] | undefined;
  charge((args.count - start) * VALUE_FUEL);
  for (let at = start; at < args.count; at += 2) {
    const property = args.number(at);
    const value = finite(args.number(at + 1));
    const field = NUMBER_FIELDS[property];
    // Most edits move an object, and a named store is faster than a keyed one.
    if (property === ScreenProperty.X) object.x = value;
    else if (property === ScreenProperty.Y) object.y = value;
    else if (field) {
      if (hasField(old, field)) object[field] = validValue(property, value);
    } else if (property === ScreenProperty.X2 || property === ScreenProperty.Y2) {
      end ??= old.vertices.slice(2, 4);
      end[property - ScreenProperty.X2] = value;
    } else if (property === ScreenProperty.Vertices) {
      if (!(value >= 0 && value % 2 === 0 && value <= Math.min(2 * ScreenLimit.Vertices, args.count - at - 2)))
        throw new HostCallError(`An object may have ${ScreenLimit.Vertices} vertices`);
      if (hasField(old, "vertices") && old.type !== "Line") {
        const vertices: number[] = [];
        for (let i = 0; i < value; i++) vertices.push(finite(args.number(at + 2 + i)));
        pose = centreOf(vertices);
        Object.assign(object, pose, { vertices });
      }
      at += value;
    } else {
      const [name, limit] = TEXT_FIELDS[property - ScreenProperty.Text] ?? [];
      const text = name && json.read(args, at + 1, undefined);
      if (!name || typeof text !== "string") throw new HostCallError("An object has no such property");
      if (hasField(old, name)) object[name] = text.slice(0, limit);
    }
  }
  if (object.vertices.length === 0) return object;
  charge(object.vertices.length * VALUE_FUEL);
  if (object.x !== pose.x || object.y !== pose.y || object.angle !== pose.angle)
    object.vertices = moveVertices(object.vertices, pose, object).map(finite);
  if (end && old.type === "Line") object.vertices = [object.x, object.y, ...end];
  return object;
}

/** Undefined if the object's type lacks the property. */
export function readProperty(object: ScreenObject, property: ScreenProperty): number | string | undefined {
  if (property === ScreenProperty.Index) return object.index;
  if (property === ScreenProperty.Type) return object.type;
  if (property === ScreenProperty.Parent) return object.parent;
  if (property === ScreenProperty.X2 || property === ScreenProperty.Y2)
    return object.type === "Line" ? object.vertices[2 + property - ScreenProperty.X2] : undefined;
  const field = NUMBER_FIELDS[property as number] ?? TEXT_FIELDS[property - ScreenProperty.Text]?.[0];
  return field && hasField(object, field) ? object[field] : undefined;
}
