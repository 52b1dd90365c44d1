/** Reads a URDF file's links and joints. */
import { inertiaAboutOrigin, scaleTensor } from "../../../engine/math/tensor";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { clamp } from "../../../engine/math/units";
import { fromTriple, maxAbs, normalize, scale, type Vec3, X, ZERO } from "../../../engine/math/vec3";
import { tensorOf } from "../../scene/geometry";
import { InputError } from "../../text/errors";
import { quote, suggest } from "../../text/suggestions";
import { parseXml, tag, type XmlElement } from "../input/xml";
import { hexColor } from "../mesh/mesh";
import type { ImportReport } from "../output/report";
import { anyNumbersIn, lengthsIn, numbersIn, originOf, requiredText, textIn, UNITS_PER_METRE } from "./attributes";
import { type Geometry, type Inertial, JOINT_TYPES, type Joint, type Link, placeOf, type Robot } from "./robot";
import { checkVocabulary } from "./vocabulary";

const MAX_BYTES = 8 << 20;
const MAX_LINKS = 2000;

/** A limit beyond this many degrees or units, or an effort beyond this in the scene's units, stands for no limit. */
const MAX_POSITION = 1e6;
const MAX_EFFORT = 1e15;

const OTHER_FORMATS = new Map([
  ["sdf", "an SDF file"],
  ["mujoco", "an MJCF file"],
  ["COLLADA", "a mesh"],
  ["package", "a package's manifest"],
  ["html", "a web page"],
]);

/** The `<material>` elements that have a colour, by name. A visual may define one that other visuals name. */
type Materials = ReadonlyMap<string | undefined, XmlElement>;

function shapeOf(element: XmlElement): Geometry["shape"] | undefined {
  const lengths = (name: string, count = 1): number[] =>
    lengthsIn(element, name, count)?.map(Math.abs) ?? element.fail(`${tag(element.name)} needs a ${quote(name)}.`);
  switch (element.name) {
    case "box":
      return { type: "box", size: fromTriple(lengths("size", 3)) };
    case "sphere":
      return { type: "sphere", radius: lengths("radius")[0] };
    case "cylinder":
      return { type: "cylinder", radius: lengths("radius")[0], height: lengths("length")[0] };
    case "capsule":
    case "drake:capsule": {
      const [radius] = lengths("radius");
      return { type: "capsule", radius, height: lengths("length")[0] + 2 * radius };
    }
    case "mesh": {
      // Drake and Bullet also take one factor for all three axes.
      const isUniform = /^\s*\S+\s*$/.test(element.attributes.get("scale") ?? "");
      const [x, y = x, z = x] = numbersIn(element, "scale", isUniform ? 1 : 3) ?? [1];
      return { type: "mesh", filename: textIn(element, "filename") ?? "", scale: scale({ x, y, z }, UNITS_PER_METRE) };
    }
    default:
      return undefined;
  }
}

function geometriesOf(
  link: XmlElement,
  kind: string,
  materials: Materials,
  place: string,
  report: ImportReport,
): Geometry[] {
  return link.childrenNamed(kind).flatMap((element) => {
    const shape = element.child("geometry")?.children.map(shapeOf).find(Boolean);
    if (!shape) {
      report.drop(place, `A ${tag(kind)} has no box, sphere, cylinder, capsule or mesh.`);
      return [];
    }
    const own = element.child("material");
    const material = own?.child("color") ? own : own && materials.get(own.attributes.get("name"));
    if (kind === "visual" && own && !material)
      report.guess(place, "A visual's material has no colour in the file, so the mesh's own or the default is used.");
    const rgba = numbersIn(material?.child("color"), "rgba", 4);
    return [{ shape, pose: originOf(element), color: rgba && hexColor(rgba), opacity: rgba && clamp(rgba[3], 0, 1) }];
  });
}

function inertialOf(element: XmlElement): Inertial {
  const { pos, rot } = originOf(element);
  const entries = ["ixx", "iyy", "izz", "ixy", "ixz", "iyz"].map(
    (name) => anyNumbersIn(element.child("inertia"), name, 1)?.[0] ?? 0,
  );
  const tensor = scaleTensor(tensorOf(entries), UNITS_PER_METRE * UNITS_PER_METRE);
  const mass = anyNumbersIn(element.child("mass"), "value", 1)?.[0] ?? 0;
  return { mass, center: pos, inertia: inertiaAboutOrigin(1, tensor, ZERO, rot) };
}

function linkOf(element: XmlElement, materials: Materials, report: ImportReport): Link {
  const name = requiredText(element, "name");
  const place = placeOf("link", name);
  const inertial = element.child("inertial");
  return {
    name,
    place,
    inertial: inertial && inertialOf(inertial),
    collisions: geometriesOf(element, "collision", materials, place, report),
    visuals: geometriesOf(element, "visual", materials, place, report),
  };
}

function axisOf(element: XmlElement, place: string, report: ImportReport): Vec3 {
  const axis = fromTriple(numbersIn(element.child("axis"), "xyz", 3) ?? [1, 0, 0]);
  if (maxAbs(axis) > 1e-12) return normalize(axis);
  report.guess(place, "The axis is zero, so it is taken as X.");
  return X;
}

function rangeOf(
  limit: XmlElement | undefined,
  type: Joint["type"],
  place: string,
  report: ImportReport,
): Joint["range"] {
  const unit = type === "prismatic" ? UNITS_PER_METRE : DEGREES_PER_RADIAN;
  const [min, max] = ["lower", "upper"].map((name) => (anyNumbersIn(limit, name, 1)?.[0] ?? 0) * unit);
  if (type !== "revolute" && type !== "prismatic") {
    if (min < max) report.drop(place, `A ${type} joint has no lower or upper limit.`);
    return undefined;
  }
  if (!(min <= max && min < MAX_POSITION && max > -MAX_POSITION) || (min === 0 && max === 0)) {
    report.guess(place, "The limits are missing, both 0 or in the wrong order, so the joint has none.");
    return undefined;
  }
  return [min < -MAX_POSITION ? -Infinity : min, max > MAX_POSITION ? Infinity : max];
}

type Drive = Pick<Joint, "effort" | "damping" | "friction">;

function driveOf(element: XmlElement, type: Joint["type"], place: string, report: ImportReport): Drive {
  const isLinear = type === "prismatic";
  const effortUnit = isLinear ? UNITS_PER_METRE : UNITS_PER_METRE * UNITS_PER_METRE;
  const [limit, dynamics] = [element.child("limit"), element.child("dynamics")];
  const effort = (anyNumbersIn(limit, "effort", 1)?.[0] ?? Infinity) * effortUnit;
  if (!(effort > 0)) report.guess(place, "The effort is not above 0, so the servo's strength has no limit.");
  if ((anyNumbersIn(limit, "velocity", 1)?.[0] ?? 0) > 0)
    report.drop(place, "A servo has no velocity limit. Limit the rate of its target instead.");
  const passive = (name: string, unit: number): number => {
    const value = numbersIn(dynamics, name, 1)?.[0] ?? 0;
    if (value < 0) report.guess(place, `The ${name} is negative, so it is taken as 0.`);
    return clamp(value * unit, 0, MAX_EFFORT);
  };
  return {
    effort: effort > 0 && effort < MAX_EFFORT ? effort : undefined,
    damping: passive("damping", effortUnit / (isLinear ? UNITS_PER_METRE : DEGREES_PER_RADIAN)),
    friction: passive("friction", effortUnit),
  };
}

function jointOf(element: XmlElement, report: ImportReport): Joint {
  const name = requiredText(element, "name");
  const place = placeOf("joint", name);
  const written = requiredText(element, "type");
  const type =
    JOINT_TYPES.find((each) => each === written) ??
    element.fail(`The ${place} has the unknown type ${quote(written)}. ${suggest(written, JOINT_TYPES)}`);
  const [parent, child] = ["parent", "child"].map((end) =>
    requiredText(element.child(end) ?? element.fail(`The ${place} has no ${tag(end)}.`), "link"),
  );
  const common = { name, place, element, type, parent, child, origin: originOf(element) };
  if (type === "fixed" || type === "floating") return { ...common, axis: X, damping: 0, friction: 0 };
  const mimic = element.child("mimic");
  return {
    ...common,
    axis: type === "spherical" ? X : axisOf(element, place, report),
    range: rangeOf(element.child("limit"), type, place, report),
    ...driveOf(element, type, place, report),
    mimic: mimic && {
      joint: requiredText(mimic, "joint"),
      multiplier: numbersIn(mimic, "multiplier", 1, 1000)?.[0] ?? 1,
      offset: numbersIn(mimic, "offset", 1, 1000)?.[0] ?? 0,
    },
  };
}

function uniquelyNamed(robot: XmlElement, kind: "link" | "joint"): XmlElement[] {
  const byName = new Map<string, XmlElement>();
  for (const element of robot.childrenNamed(kind)) {
    const name = requiredText(element, "name");
    const first = byName.get(name);
    if (first) element.fail(`There is already a ${placeOf(kind, name)}, on line ${first.position.line}.`);
    if (byName.size === MAX_LINKS) element.fail(`A robot may have at most ${MAX_LINKS} ${kind}s.`);
    byName.set(name, element);
  }
  return [...byName.values()];
}

/** Throws `InputError`. */
export function parseUrdf(bytes: Uint8Array, report: ImportReport): Robot {
  if (bytes.length > MAX_BYTES)
    throw new InputError(`The file is larger than the limit of ${MAX_BYTES >> 20} MB for URDF.`);
  const robot = parseXml(bytes, (root) => {
    const format = OTHER_FORMATS.get(root.name) ?? `XML with the root element ${tag(root.name)}`;
    if (root.name !== "robot") root.fail(`This is ${format}. A URDF file's root element is <robot>.`);
  });
  checkVocabulary(robot, report);
  const [links, joints] = [uniquelyNamed(robot, "link"), uniquelyNamed(robot, "joint")];
  if (links.length === 0) robot.fail("The robot has no <link>.");
  const materials: Materials = new Map(
    [...links.flatMap((link) => link.descendants()), ...robot.children]
      .filter((element) => element.name === "material" && element.child("color") && element.attributes.get("name"))
      .map((element) => [element.attributes.get("name"), element]),
  );
  return {
    links: links.map((link) => linkOf(link, materials, report)),
    joints: joints.map((joint) => jointOf(joint, report)),
  };
}
