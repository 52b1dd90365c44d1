/** Converts a URDF file to a scene. Each link becomes a body, and each joint a weld or a servo. */
import { ORIGIN } from "../../../engine/math/pose";
import { addScaled, Z } from "../../../engine/math/vec3";
import { InputError } from "../../text/errors";
import type { ImportSource } from "../input/source";
import type { ImportOutput } from "../output/import-output";
import type { ImportReport } from "../output/report";
import { Commented, type SceneObject, type SceneValue, sceneText } from "../output/scene-text";
import { type Coordinate, chooseCoordinates } from "./coordinates";
import { frameKeys, gearKeys, massKeys, servoKeys, shapeKeys } from "./entries";
import { chooseGains } from "./gains";
import { chooseMasses } from "./masses";
import { MeshFiles } from "./mesh-files";
import { MeshLoader } from "./mesh-loader";
import { parseUrdf } from "./parse";
import { liftOf, startingPoses } from "./placement";
import { GRAVITY, type Inertial, type Joint, type Link } from "./robot";
import { nameEntities } from "./scene-names";
import { type Collider, collidersFrom, collidersOf, poseKeys, visualsOf } from "./shapes";
import { starterChip } from "./starter-chip";
import { buildTrees, isFree, isMoving, rootOf, type TreeLink } from "./tree";
import { turnsMeshesUpright } from "./up-axis";
import { reportWeakJoints } from "./weak-joints";

/** A scene's limit of 100,000 shapes, less one for each link that may need a placeholder. */
const MAX_COLLIDERS = 90_000;

const HEADING = `A robot imported from URDF. Lengths are in units of one inch, and angles are in degrees.
One N·m is 1,550 kg·unit²/s², and one newton is 39.37 kg·unit/s².`;

/** Each link's colliders. A free tree that has none would fall through the ground, so it gets some. */
function chooseColliders(
  links: readonly TreeLink[],
  meshes: MeshFiles,
  report: ImportReport,
): Map<TreeLink, Collider[]> {
  const colliders = new Map(links.map((link) => [link, collidersOf(link.link, meshes, report)]));
  const rootsWithShapes = (): Set<TreeLink> => new Set(links.filter((link) => colliders.get(link)?.length).map(rootOf));
  const stated = rootsWithShapes();
  for (const link of links.filter((each) => isFree(rootOf(each)) && !stated.has(rootOf(each)))) {
    colliders.set(link, collidersFrom(link.link.visuals, link.link, meshes, report));
    if (colliders.get(link)?.length)
      report.guess(link.link.place, "The robot has no collision shape, so the link collides as its visuals.");
  }
  const drawn = rootsWithShapes();
  for (const root of links.filter((link) => isFree(link) && !drawn.has(link))) {
    colliders.set(root, [{ shape: { type: "sphere", radius: 1 }, pose: ORIGIN }]);
    report.guess(root.link.place, "The robot has no shape, so the link collides as a ball of 1 unit in radius.");
  }
  if ([...colliders.values()].reduce((sum, { length }) => sum + length, 0) > MAX_COLLIDERS)
    throw new InputError(`The robot has more than ${MAX_COLLIDERS} collision shapes.`);
  return colliders;
}

/** Puts a comment above the first of some entries. */
function introduced(comment: string, entries: [string, SceneValue][]): [string, SceneValue][] {
  return entries.map(([name, entry], i) => [name, i === 0 ? new Commented(comment, entry) : entry]);
}

/** Returns the scene's text. Throws `InputError`. */
export async function importUrdf(source: ImportSource, output: ImportOutput): Promise<string> {
  const { report, names, files } = output;
  const robot = parseUrdf(source.bytes, report);
  const links = buildTrees(robot, source.base, report);
  const joints = links.flatMap(({ joint }) => joint ?? []);
  const entityNames = nameEntities(
    robot,
    links.map(({ link }) => link),
    joints,
    output,
  );
  const nameOf = (entity: Link | Joint): string => entityNames.get(entity) as string;

  const loader = new MeshLoader(source, report);
  const meshes = new MeshFiles(loader, turnsMeshesUpright(robot.links, loader, report), output);
  const colliders = chooseColliders(links, meshes, report);
  const inertials = chooseMasses(links, (link) => colliders.get(link) ?? [], report);
  const coordinates = chooseCoordinates(joints.filter(isMoving), report);
  const poses = startingPoses(links, coordinates);
  const lift = liftOf(poses, colliders);
  reportWeakJoints(poses, inertials, report);
  const gains = chooseGains(links, inertials, colliders, coordinates);

  // Collision shapes often overlap at and near the joints. The links of one tree therefore share a layer that they ignore.
  const articulated = new Set(links.filter(({ joint }) => isMoving(joint)).map(rootOf));
  const layers = new Map(Array.from(articulated, (root, i) => [root, i === 0 ? "robot" : `robot${i + 1}`]));
  for (const { link } of articulated)
    report.guess(
      link.place,
      'The links of this robot may overlap, so they do not collide with each other. Remove their "layers" to let them.',
    );

  const bodies = links.map((link): [string, SceneObject] => {
    const own = colliders.get(link) ?? [];
    const visuals = visualsOf(link.link, meshes, report);
    const layer = own.length > 0 ? layers.get(rootOf(link)) : undefined;
    const { at, angles } = link.joint
      ? {}
      : poseKeys({ ...link.origin, pos: addScaled(link.origin.pos, Z, lift ?? 0) });
    const { visuals: drawn, ...shapes } = shapeKeys(own, visuals.length > 0 ? visuals : undefined);
    const pose = { pos: link.joint ? undefined : (at ?? [0, 0, 0]), angles, frozen: link.isFrozen || undefined };
    const mass = massKeys(inertials.get(link) as Inertial);
    return [nameOf(link.link), { ...pose, ...mass, ...shapes, layers: layer && [layer], visuals: drawn }];
  });
  await meshes.finish();

  const jointEntries = links.flatMap(({ link, parent, joint }): [string, SceneObject][] => {
    if (!joint) return [];
    const ends = { a: nameOf(link), b: parent && nameOf(parent.link), ...frameKeys(joint, parent ? 0 : (lift ?? 0)) };
    const coordinate = coordinates.get(joint);
    if (!coordinate) return [[nameOf(joint), { type: "weld", ...ends }]];
    const type = joint.type === "prismatic" ? "linearServo" : "servo";
    return [[nameOf(joint), { type, ...ends, ...servoKeys(joint, coordinate, gains.get(joint)) }]];
  });
  const gears = [...coordinates].flatMap(([joint, { coupling }]): [string, SceneObject][] => {
    if (!coupling) return [];
    const ends = { driver: nameOf(coupling.leader), driven: nameOf(joint) };
    return [[names.claim(`${nameOf(joint)}_mimic`, "mimic"), { type: "gear", ...ends, ...gearKeys(coupling) }]];
  });
  const listed = Array.from(coordinates, ([joint, coordinate]: [Joint, Coordinate]) => ({
    name: nameOf(joint),
    unit: joint.type === "prismatic" ? ("units" as const) : ("deg" as const),
    coordinate,
    leader: coordinate.coupling && nameOf(coordinate.coupling.leader),
  }));
  const chip = listed.length > 0 && {
    script: files.add([source.name], ".ts", starterChip(listed)),
    on: nameOf(links[0].link),
  };

  const world = { gravity: GRAVITY, airDensity: 0, ground: lift === undefined ? false : undefined };
  return sceneText(HEADING, {
    world: new Commented(
      `Earth's gravity, with no air${lift === undefined ? ". A fixed robot may reach below its base, so there is no ground" : ""}.`,
      world,
    ),
    bodies: Object.fromEntries(introduced("Only a base has a position. The joints place the other links.", bodies)),
    joints: Object.fromEntries([
      ...introduced(
        'Each "stiffness" is chosen from the joint\'s load. For torque control, set it to 0 and remove any "damping".',
        jointEntries,
      ),
      ...introduced("Each gear makes a mimic joint follow its leader.", gears),
    ]),
    chips: chip ? { [names.claim("controller", "chip")]: chip } : undefined,
  });
}
