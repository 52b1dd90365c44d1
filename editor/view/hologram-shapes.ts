/** The game's hologram models, built to the sizes that were measured in Wiremod's. */
import {
  BoxGeometry,
  type BufferGeometry,
  CircleGeometry,
  IcosahedronGeometry,
  LatheGeometry,
  PlaneGeometry,
  TorusGeometry,
  Vector2,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";

/** Half the width of most models, in units. */
const R = 6;
const SMOOTH_SIDES = 32;
const QUARTER_TURN = Math.PI / 2;

type Point = readonly number[];

/** Revolves a profile of (radius, z) points, listed from the bottom up, about Z. A corner lies on the Y axis. */
const revolve = (outline: Point[], sides = SMOOTH_SIDES): BufferGeometry =>
  new LatheGeometry(
    outline.map((point) => new Vector2(...point)),
    sides,
  ).rotateX(QUARTER_TURN);

const arc = (radius: number, from: number, to: number, steps = 8, [x, z] = [0, 0]): Point[] =>
  Array.from({ length: steps + 1 }, (_, i) => {
    const angle = QUARTER_TURN * (from + ((to - from) * i) / steps);
    return [x + radius * Math.cos(angle), z + radius * Math.sin(angle)];
  });

const hull = (...points: Point[]): BufferGeometry => new ConvexGeometry(points.map((point) => new Vector3(...point)));

const square = (z: number): Point[] => [-R, R].flatMap((x) => [-R, R].map((y) => [x, y, z]));

const rod = (bevel: number, sides = SMOOTH_SIDES, steps = 6): BufferGeometry =>
  revolve(
    [
      [0, -R],
      ...arc(bevel, -1, 0, steps, [R - bevel, bevel - R]),
      ...arc(bevel, 0, 1, steps, [R - bevel, R - bevel]),
      [0, R],
    ],
    sides,
  );

const cone = (sides: number): BufferGeometry =>
  revolve(
    [
      [0, -R],
      [R, -R],
      [0, R],
    ],
    sides,
  );

const tube = (outer: number, inner: number, sides: number): BufferGeometry =>
  revolve(
    [
      [inner, -R],
      [outer, -R],
      [outer, R],
      [inner, R],
      [inner, -R],
    ],
    sides,
  );

const ball = (sides: number, rings: number): BufferGeometry => revolve(arc(R, -1, 1, rings), sides);

/** A shape's normal, thick and thin variants. */
const variants = (name: string, [usual, thick, thin]: number[], make: (size: number) => BufferGeometry) => ({
  [name]: () => make(usual),
  [`${name}_thick`]: () => make(thick),
  [`${name}_thin`]: () => make(thin),
});

const WALLS = [1.5, 3, 0.6];
const BEVELS = [1.5, 3, 0.3];
const CHAMFERS = [1, 2, 0.5];

const SHAPES: Record<string, () => BufferGeometry> = {
  cube: () => new BoxGeometry(2 * R, 2 * R, 2 * R),
  plane: () => new PlaneGeometry(2 * R, 2 * R),
  cplane: () => new CircleGeometry(R, SMOOTH_SIDES),
  cone: () => cone(12),
  hq_cone: () => cone(SMOOTH_SIDES),
  hexagon: () => rod(0, 6, 1),
  octagon: () => rod(0, 8, 1),
  cylinder: () => rod(0, 12, 1),
  hq_cylinder: () => rod(0, SMOOTH_SIDES, 1),
  sphere: () => ball(6, 6).rotateZ(QUARTER_TURN),
  sphere2: () => ball(8, 8),
  sphere3: () => ball(12, 12),
  hq_sphere: () => ball(SMOOTH_SIDES, 16),
  icosphere: () => new IcosahedronGeometry(6.71).rotateX(Math.atan((1 + Math.sqrt(5)) / 2)).rotateZ(QUARTER_TURN),
  icosphere2: () => new IcosahedronGeometry(R, 1),
  icosphere3: () => new IcosahedronGeometry(R, 3),
  hq_icosphere: () => ball(SMOOTH_SIDES, 16),
  hq_dome: () => revolve([[0, 0], ...arc(R, 0, 1)]),
  pyramid: () => hull(...square(-R), [0, 0, R]),
  prism: () => hull(...square(-R), [0, -R, R], [0, R, R]),
  right_prism: () => hull(...square(-R), [-R, -R, R], [-R, R, R]),
  tetra: () => hull([3.46, -R, -R], [3.46, R, -R], [-6.93, 0, -R], [0, 0, R]),
  hq_cubinder: () => hull(...square(-R), ...arc(R, 0, 4, SMOOTH_SIDES).map(([x, y]) => [x, y, R])),
  torus: () => new TorusGeometry(R, 1.5, 8, 8),
  torus2: () => new TorusGeometry(R, 1.5, 12, 12),
  torus3: () => new TorusGeometry(R, 1.5, 16, 16),
  hq_torus_oldsize: () => new TorusGeometry(R, 1.5, 12, SMOOTH_SIDES),
  ...variants("hq_torus", WALLS, (wall) => new TorusGeometry(R - wall / 2, wall / 2, 12, SMOOTH_SIDES)),
  ...variants("hq_tube", WALLS, (wall) => tube(R, R - wall, SMOOTH_SIDES)),
  ...variants("hq_stube", WALLS, (wall) => tube(R * Math.SQRT2, (R - wall) * Math.SQRT2, 4).rotateZ(QUARTER_TURN / 2)),
  ...variants("hq_hdome", WALLS, (wall) => revolve([...arc(R - wall, 1, 0), ...arc(R, 0, 1)])),
  ...variants("hq_rcube", BEVELS, (bevel) => new RoundedBoxGeometry(2 * R, 2 * R, 2 * R, 3, bevel)),
  ...variants("rcube", CHAMFERS, (bevel) => new RoundedBoxGeometry(2 * R, 2 * R, 2 * R, 1, bevel)),
  ...variants("hq_rcylinder", BEVELS, (bevel) => rod(bevel)),
  ...variants("rcylinder", CHAMFERS, (bevel) => rod(bevel, 12, 1)),
};

const cache = new Map<string, BufferGeometry>();

/** An unknown name returns the cube. There are few geometries, so the cache is never cleared. */
export function hologramGeometry(name: string): BufferGeometry {
  const shape = Object.hasOwn(SHAPES, name) ? name : "cube";
  const geometry = cache.get(shape) ?? toCreasedNormals(SHAPES[shape](), 0.6);
  cache.set(shape, geometry);
  return geometry;
}
