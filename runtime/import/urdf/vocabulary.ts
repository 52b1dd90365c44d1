/** The elements and attributes that the importer reads. All others are reported. */
import { quote } from "../../text/suggestions";
import { tag, type XmlElement } from "../input/xml";
import type { ImportReport } from "../output/report";
import { XACRO_ADVICE } from "./attributes";

interface Content {
  readonly attributes?: readonly string[];
  /** Children of which only the first is read. */
  readonly one?: readonly string[];
  readonly many?: readonly string[];
}

const GEOMETRY_HOLDER: Content = { attributes: ["name"], one: ["origin", "geometry", "material"] };

const VOCABULARY: Readonly<Record<string, Content>> = {
  robot: { attributes: ["name", "version"], many: ["link", "joint", "material"] },
  link: { attributes: ["name"], one: ["inertial"], many: ["visual", "collision"] },
  inertial: { one: ["origin", "mass", "inertia"] },
  origin: { attributes: ["xyz", "rpy"] },
  mass: { attributes: ["value"] },
  inertia: { attributes: ["ixx", "iyy", "izz", "ixy", "ixz", "iyz"] },
  visual: GEOMETRY_HOLDER,
  collision: GEOMETRY_HOLDER,
  geometry: { one: ["box", "sphere", "cylinder", "capsule", "drake:capsule", "mesh"] },
  box: { attributes: ["size"] },
  sphere: { attributes: ["radius"] },
  cylinder: { attributes: ["radius", "length"] },
  capsule: { attributes: ["radius", "length"] },
  "drake:capsule": { attributes: ["radius", "length"] },
  mesh: { attributes: ["filename", "scale"] },
  material: { attributes: ["name"], one: ["color"] },
  color: { attributes: ["rgba"] },
  joint: { attributes: ["name", "type"], one: ["origin", "parent", "child", "axis", "limit", "dynamics", "mimic"] },
  parent: { attributes: ["link"] },
  child: { attributes: ["link"] },
  axis: { attributes: ["xyz"] },
  limit: { attributes: ["lower", "upper", "effort", "velocity"] },
  dynamics: { attributes: ["damping", "friction"] },
  mimic: { attributes: ["joint", "multiplier", "offset"] },
};

/** The attributes that hold three numbers, and those that cannot be negative. */
const TRIPLES = ["xyz", "rpy", "size", "scale"];
const SIZES = ["size", "radius", "length"];

/** Mends the slips that Bullet tolerates, and that its users' files therefore have. */
function repaired(name: string, value: string): string {
  const withDefaults = value.replace(/\$\(optenv \w+ ([^$()]*)\)/g, "$1");
  if (!/^[-+.\d\se]{1,200}$/i.test(withDefaults) || /^(name|link|joint|filename)$/.test(name)) return withDefaults;
  const words = withDefaults.trim().split(/\s+/);
  const kept = words
    .slice(0, TRIPLES.includes(name) ? 3 : undefined)
    .map((word) => word.replace(/(\.\d+)\.$/, "$1"))
    .map((word) => (SIZES.includes(name) ? word.replace(/^-/, "") : word));
  return kept.join() === words.join() ? withDefaults : kept.join(" ");
}

/**
 * Reports all that will not be read in an element and below it, and repairs the attributes that will. Throws
 * `LocatedError` at a Xacro element.
 */
export function checkVocabulary(element: XmlElement, report: ImportReport, owner?: string): void {
  const { attributes = [], one = [], many = [] } = VOCABULARY[element.name];
  const placeOf = ({ position }: XmlElement): string => owner ?? `line ${position.line}`;
  for (const [name, value] of element.attributes) {
    if (/^(xmlns|xsi:)/.test(name)) continue;
    const attribute = `The attribute ${quote(name)} of ${tag(element.name)}`;
    const read = attributes.includes(name) ? repaired(name, value) : undefined;
    if (read === undefined) report.drop(placeOf(element), `${attribute} is not imported.`);
    else if (read !== value) {
      report.guess(placeOf(element), `${attribute} is ${quote(value)}, which is read as ${quote(read)}.`);
      element.attributes.set(name, read);
    }
  }
  const seen = new Set<string>();
  for (const child of element.children) {
    const { name } = child;
    if (name.startsWith("xacro:")) child.fail(XACRO_ADVICE);
    if (many.includes(name) || (one.includes(name) && !seen.has(name)))
      checkVocabulary(child, report, owner ?? `${name} ${quote(child.attributes.get("name") ?? "")}`);
    else if (one.includes(name)) report.drop(placeOf(child), `A second ${tag(name)} is not imported.`);
    else report.drop(placeOf(child), `${tag(name)} is not imported.`);
    seen.add(name);
  }
}
