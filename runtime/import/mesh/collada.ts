/** COLLADA (.dae) files: the polygons of the scene's nodes, in metres, with their materials' diffuse colours. */
import { fromAxisAngle, rotate } from "../../../engine/math/quat";
import {
  add,
  addScaled,
  cross,
  dot,
  fromTriple,
  normalize,
  scale,
  type Vec3,
  vec3,
  X,
  Y,
  Z,
  ZERO,
} from "../../../engine/math/vec3";
import { type Triangle, triangulate } from "../../scene/geometry";
import { quote } from "../../text/suggestions";
import { parseXml, tag, type XmlElement } from "../input/xml";
import { checkTriangleCount, hexColor, MAX_TRIANGLES, type Mesh, type Submesh } from "./mesh";

/** Nodes can instance each other, so a small file could otherwise describe an endless scene. */
const MAX_VISITS = 200_000;
const MAX_NODE_DEPTH = 256;

/** The images of the three axes, and then of the origin. */
type Affine = readonly [Vec3, Vec3, Vec3, Vec3];

const linearPart = ([a, b, c]: Affine, { x, y, z }: Vec3): Vec3 => addScaled(addScaled(scale(a, x), b, y), c, z);
const transformed = (transform: Affine, point: Vec3): Vec3 => add(linearPart(transform, point), transform[3]);

const composed = (outer: Affine, [a, b, c, origin]: Affine): Affine => [
  linearPart(outer, a),
  linearPart(outer, b),
  linearPart(outer, c),
  transformed(outer, origin),
];

const scaling = (x: number, y: number, z: number): Affine => [scale(X, x), scale(Y, y), scale(Z, z), ZERO];

const numbersIn = (element: XmlElement | undefined): number[] => element?.text.match(/\S+/g)?.map(Number) ?? [];

const TRANSFORMS = new Map<string, (numbers: number[]) => Affine>([
  ["matrix", (m) => [vec3(m[0], m[4], m[8]), vec3(m[1], m[5], m[9]), vec3(m[2], m[6], m[10]), vec3(m[3], m[7], m[11])]],
  ["translate", (offset) => [X, Y, Z, fromTriple(offset)]],
  ["scale", ([x, y, z]) => scaling(x, y, z)],
  [
    "rotate",
    ([x, y, z, degrees]) => {
      const rot = fromAxisAngle(normalize(vec3(x, y, z)), degrees);
      return [rotate(rot, X), rotate(rot, Y), rotate(rot, Z), ZERO];
    },
  ],
]);

/** Splits each kind of primitive's lists of vertex indices, one for each `<p>`, into polygons. */
const PRIMITIVES = new Map<string, (lists: number[][], primitive: XmlElement) => number[][]>([
  ["triangles", (lists) => lists.flatMap((list) => windows(list, 3).map((i) => list.slice(i, i + 3)))],
  ["polygons", (lists) => lists],
  ["trifans", (lists) => lists.flatMap((list) => windows(list, 1).map((i) => [list[0], list[i + 1], list[i + 2]]))],
  [
    "tristrips",
    (lists) =>
      lists.flatMap((list) => windows(list, 1).map((i) => [list[i + (i % 2)], list[i + 1 - (i % 2)], list[i + 2]])),
  ],
  [
    "polylist",
    ([list = []], primitive) => {
      let end = 0;
      return numbersIn(primitive.child("vcount")).map((count) => {
        if (!(count >= 0)) primitive.fail("A polygon's count of vertices is not valid.");
        end += count;
        return list.slice(end - count, end);
      });
    },
  ],
]);

/** The starts of the runs of three items that are `step` apart. */
const windows = ({ length }: readonly number[], step: number): number[] =>
  Array.from({ length: Math.max(0, Math.floor((length - 3) / step) + 1) }, (_, i) => i * step);

const inputOf = (element: XmlElement, semantic: string): XmlElement =>
  element.childrenNamed("input").find(({ attributes }) => attributes.get("semantic") === semantic) ??
  element.fail(`${tag(element.name)} has no ${semantic} input.`);

/** A primitive's triangles, in its geometry's own frame. */
interface Surface {
  readonly points: readonly Vec3[];
  readonly triangles: readonly Triangle[];
  readonly material: string | undefined;
}

function once<Value>(compute: (element: XmlElement) => Value): (element: XmlElement) => Value {
  const known = new Map<XmlElement, Value>();
  return (element) => {
    if (!known.has(element)) known.set(element, compute(element));
    return known.get(element) as Value;
  };
}

class ColladaReader {
  readonly vertices: Vec3[] = [];
  readonly submeshes: Submesh[] = [];
  /** By an element's name and id. Some exporters give one id to elements of different kinds. */
  readonly #byId = new Map<string, XmlElement>();
  #visits = 0;
  #triangleCount = 0;
  #pointCount = 0;

  constructor(elements: readonly XmlElement[]) {
    for (const element of elements)
      if (element.attributes.has("id")) this.#byId.set(`${element.name}#${element.attributes.get("id")}`, element);
  }

  find(kind: string, from: XmlElement | undefined, attribute: string): XmlElement | undefined {
    return this.#byId.get(`${kind}#${from?.attributes.get(attribute)?.replace(/^#/, "")}`);
  }

  #follow(kind: string, from: XmlElement, attribute: string): XmlElement {
    return (
      this.find(kind, from, attribute) ??
      from.fail(`There is no ${tag(kind)} ${quote(from.attributes.get(attribute) ?? "")}.`)
    );
  }

  readonly #pointsOf = once((source): Vec3[] => {
    const numbers = numbersIn(source.child("float_array"));
    const stride = Math.max(
      3,
      Number(source.child("technique_common")?.child("accessor")?.attributes.get("stride")) | 0,
    );
    return windows(numbers, stride).map((i) => vec3(numbers[i], numbers[i + 1], numbers[i + 2]));
  });

  #surfaceOf(primitive: XmlElement): Surface[] {
    const split = PRIMITIVES.get(primitive.name);
    if (!split) return [];
    const offsetOf = ({ attributes }: XmlElement): number => Number(attributes.get("offset")) | 0;
    const input = inputOf(primitive, "VERTEX");
    const positions = inputOf(this.#follow("vertices", input, "source"), "POSITION");
    const points = this.#pointsOf(this.#follow("source", positions, "source"));
    const offset = offsetOf(input);
    const stride = 1 + primitive.childrenNamed("input").reduce((last, each) => Math.max(last, offsetOf(each)), 0);
    // A `<ph>` is a polygon with holes. The holes are filled.
    const lists = primitive.children
      .filter(({ name }) => name === "p" || name === "ph")
      .map((list) => numbersIn(list.child("p") ?? list).filter((_, i) => i % stride === offset));
    checkTriangleCount(lists.reduce((sum, { length }) => sum + length / 3, 0));
    if (lists.some((list) => list.some((index) => !points[index])))
      primitive.fail("A polygon refers to a vertex that does not exist.");
    const triangles = split(lists, primitive).flatMap((corners) => triangulate(points, corners));
    return [{ points, triangles, material: primitive.attributes.get("material") }];
  }

  readonly #surfacesOf = once(
    (geometry) => geometry.child("mesh")?.children.flatMap((child) => this.#surfaceOf(child)) ?? [],
  );

  readonly #colorOf = once((effect) =>
    hexColor(
      numbersIn(
        effect
          .descendants()
          .find(({ name }) => name === "diffuse")
          ?.child("color"),
      ),
    ),
  );

  readonly #effectOf = once((material) => this.find("effect", material.child("instance_effect"), "url"));

  /** The colours of an instance's materials, by their symbols. */
  readonly #bindingsOf = once((instance) => {
    const bindings = instance.child("bind_material")?.child("technique_common")?.children ?? [];
    return new Map(
      bindings.map((binding) => {
        const material = this.find("material", binding, "target");
        const effect = material && this.#effectOf(material);
        return [binding.attributes.get("symbol"), effect && this.#colorOf(effect)];
      }),
    );
  });

  addGeometry(geometry: XmlElement, instance: XmlElement, transform: Affine): void {
    const isMirrored = dot(cross(transform[0], transform[1]), transform[2]) < 0;
    const starts = new Map<readonly Vec3[], number>();
    for (const { points, triangles, material } of this.#surfacesOf(geometry)) {
      this.#visit(instance);
      this.#triangleCount += triangles.length;
      if (!starts.has(points)) this.#pointCount += points.length;
      checkTriangleCount(this.#triangleCount);
      if (this.#pointCount > 3 * MAX_TRIANGLES) instance.fail(`There are more than ${3 * MAX_TRIANGLES} vertices.`);
      if (!starts.has(points)) {
        starts.set(points, this.vertices.length);
        for (const point of points) this.vertices.push(transformed(transform, point));
      }
      const at = starts.get(points) as number;
      this.submeshes.push({
        triangles: triangles.map(([a, b, c]) => (isMirrored ? [at + a, at + c, at + b] : [at + a, at + b, at + c])),
        object: 0,
        color: this.#bindingsOf(instance).get(material),
      });
    }
  }

  #visit(element: XmlElement): void {
    if (++this.#visits > MAX_VISITS) element.fail(`The scene has more than ${MAX_VISITS} parts.`);
  }

  readonly #transformOf = once((node) =>
    node.children.reduce(
      (sum, child) => {
        const step = TRANSFORMS.get(child.name)?.(numbersIn(child));
        return step ? composed(sum, step) : sum;
      },
      scaling(1, 1, 1),
    ),
  );

  addNode(node: XmlElement, outer: Affine, depth = 0): void {
    if (depth > MAX_NODE_DEPTH) node.fail(`The nodes are nested more than ${MAX_NODE_DEPTH} deep, or form a cycle.`);
    const transform = composed(outer, this.#transformOf(node));
    for (const child of node.children) {
      this.#visit(child);
      if (child.name === "node") this.addNode(child, transform, depth + 1);
      else if (child.name === "instance_node") this.addNode(this.#follow("node", child, "url"), transform, depth + 1);
      else if (child.name === "instance_geometry")
        this.addGeometry(this.#follow("geometry", child, "url"), child, transform);
      else if (child.name === "instance_controller") {
        // A skin is drawn in its bind pose.
        const skin = this.#follow("controller", child, "url").child("skin");
        const bindPose = numbersIn(skin?.child("bind_shape_matrix"));
        const bound = bindPose.length ? composed(transform, TRANSFORMS.get("matrix")?.(bindPose) as Affine) : transform;
        if (skin) this.addGeometry(this.#follow("geometry", skin, "source"), child, bound);
      }
    }
  }
}

/** Throws `InputError`. */
export function readCollada(bytes: Uint8Array): Mesh {
  const root = parseXml(bytes, (first) => {
    if (first.name !== "COLLADA") first.fail(`The root element is ${tag(first.name)}, not <COLLADA>.`);
  });
  const elements = root.descendants();
  const reader = new ColladaReader(elements);
  const asset = root.child("asset");
  const metres = Number(asset?.child("unit")?.attributes.get("meter") ?? 1);
  if (!(metres > 0)) asset?.child("unit")?.fail('The "meter" of <unit> must be a number above 0.');
  const toMetres = scaling(metres, metres, metres);
  const scene =
    reader.find("visual_scene", root.child("scene")?.child("instance_visual_scene"), "url") ??
    elements.find(({ name }) => name === "visual_scene");
  if (scene) reader.addNode(scene, toMetres);
  else for (const element of elements) if (element.name === "geometry") reader.addGeometry(element, element, toMetres);
  const upAxis = asset?.child("up_axis")?.text.trim();
  return {
    vertices: reader.vertices,
    submeshes: reader.submeshes,
    hasTexture: elements.some(({ name }) => name === "texture"),
    up: upAxis === "Y_UP" ? "y" : upAxis === "X_UP" ? "x" : "z",
  };
}
