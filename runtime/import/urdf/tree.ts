/** Arranges a robot's links as trees, in which every joint is fixed or has one degree of freedom. */
import { ORIGIN, type Pose, poseToWorld } from "../../../engine/math/pose";
import { rotate, shortestArc } from "../../../engine/math/quat";
import { type Vec3, X, Y, Z } from "../../../engine/math/vec3";
import { quote, suggest } from "../../text/suggestions";
import type { ImportReport } from "../output/report";
import { type Joint, type Link, placeOf, type Robot } from "./robot";

/** The name by which URDF files mean the fixed frame. */
const WORLD = "world";

export interface TreeLink {
  readonly link: Link;
  /** Undefined for a tree's root. */
  readonly parent: TreeLink | undefined;
  /** The joint to the parent. A root has one only if that joint ties it to the world. */
  readonly joint: Joint | undefined;
  /** The link's frame in its parent's, or in the world, where the joint's position is 0. */
  readonly origin: Pose;
  readonly children: TreeLink[];
  /** Whether the link is a root that is fixed in place. */
  isFrozen: boolean;
}

export const isMoving = (joint: Joint | undefined): joint is Joint => joint !== undefined && joint.type !== "fixed";

/** Whether the link is a root that nothing holds. */
export const isFree = ({ joint, isFrozen }: TreeLink): boolean => !joint && !isFrozen;

export function rootOf(link: TreeLink): TreeLink {
  let root = link;
  while (root.parent) root = root.parent;
  return root;
}

/** A link, and the links below it that fixed joints hold to it. Each comes after its parent. */
export function assemblyFrom(first: TreeLink): TreeLink[] {
  const members = [first];
  for (const { children } of members) members.push(...children.filter(({ joint }) => !isMoving(joint)));
  return members;
}

/** The links that hang from an assembly by moving joints. */
export const branchesOf = (assembly: readonly TreeLink[]): TreeLink[] =>
  assembly.flatMap(({ children }) => children.filter(({ joint }) => isMoving(joint)));

const emptyLink = (name: string, place: string): Link => ({
  name,
  place,
  inertial: undefined,
  collisions: [],
  visuals: [],
});

/** Each link's joint to its parent. Throws `LocatedError` unless the joints form trees. */
function parentJointsOf({ links, joints }: Robot): Map<string, Joint> {
  const names = new Set([...links.map(({ name }) => name), WORLD]);
  const byChild = new Map<string, Joint>();
  for (const joint of joints) {
    const { element, place, parent, child } = joint;
    for (const name of [parent, child])
      if (!names.has(name))
        element.fail(`The ${place} names ${quote(name)}, which is no link. ${suggest(name, names)}`);
    const other = byChild.get(child);
    if (other)
      element.fail(
        `The ${placeOf("link", child)} is the child of both ${other.place} and ${place}. A link has one parent.`,
      );
    for (let above: string | undefined = parent; above !== undefined; above = byChild.get(above)?.parent)
      if (above === child)
        element.fail(`The ${place} closes a cycle of links: ${quote(child)} would be its own ancestor.`);
    byChild.set(child, joint);
  }
  return byChild;
}

type Freedom = readonly [suffix: string, type: "continuous" | "prismatic", axis: Vec3];

function freedomsOf({ type, axis }: Joint): Freedom[] {
  // The middle axis is the one at which three hinges lock, at ±90°.
  if (type === "spherical")
    return [
      ["z", "continuous", Z],
      ["y", "continuous", Y],
      ["x", "continuous", X],
    ];
  const plane = shortestArc(Z, axis);
  return [
    ["x", "prismatic", rotate(plane, X)],
    ["y", "prismatic", rotate(plane, Y)],
    ["angle", "continuous", axis],
  ];
}

/** One step down a tree. */
type Step = readonly [joint: Joint, child: Link];

/** A spherical or a planar joint becomes three joints in series, with two empty links between them. */
function stepsOf(joint: Joint, child: Link, report: ImportReport): Step[] {
  if (joint.type !== "spherical" && joint.type !== "planar") return [[joint, child]];
  const freedoms = freedomsOf(joint);
  const names = freedoms.map(([suffix]) => `NAME_${suffix}`).join(", ");
  report.guess(joint.place, `A ${joint.type} joint becomes three servos in series: ${names}.`);
  if (joint.mimic) report.drop(joint.place, `A ${joint.type} joint cannot mimic another.`);
  return freedoms.map(([suffix, type, axis], i) => {
    const name = `${joint.name}_${suffix}`;
    const drive = joint.type === "planar" && { effort: undefined, damping: 0, friction: 0 };
    if (drive && (joint.effort ?? joint.damping + joint.friction) > 0)
      report.drop(joint.place, "A planar joint's effort, damping and friction are not imported.");
    const part: Joint = {
      ...joint,
      ...drive,
      name,
      type,
      axis,
      origin: i === 0 ? joint.origin : ORIGIN,
      mimic: undefined,
    };
    return [part, i === 2 ? child : emptyLink(`${name}_link`, `the links within ${joint.place}`)];
  });
}

/** Guesses whether a root that the file does not tie to the world is fixed. */
function guessIsFixed(root: TreeLink, report: ImportReport): boolean {
  const assembly = assemblyFrom(root);
  const isMassless = !assembly.some(({ link }) => (link.inertial?.mass ?? 0) > 0);
  const isArm = branchesOf(assembly).length === 1;
  const reason = isMassless ? "has no mass" : "carries a single chain of joints";
  report.guess(
    root.link.place,
    isMassless || isArm
      ? `The base is fixed, since it ${reason}. The import's choice of base can free it.`
      : "The base is free, since no joint ties it to the world. The import's choice of base can fix it.",
  );
  return isMassless || isArm;
}

/** Returns every link after its parent. Throws `LocatedError` unless the joints form trees. */
export function buildTrees(robot: Robot, base: "fixed" | "free" | undefined, report: ImportReport): TreeLink[] {
  const parentJoints = parentJointsOf(robot);
  const links = new Map(robot.links.map((link) => [link.name, link]));
  if (!links.has(WORLD) && robot.joints.some(({ parent, child }) => parent === WORLD || child === WORLD))
    links.set(WORLD, emptyLink(WORLD, placeOf("link", WORLD)));
  const childJoints = new Map(Array.from(links.keys(), (name) => [name, [] as Joint[]]));
  for (const joint of robot.joints) childJoints.get(joint.parent)?.push(joint);

  const all: TreeLink[] = [];
  /** The links whose children are still to be added, each with its pose in the world. The last is taken first. */
  const pending: [Joint, TreeLink | undefined, Pose][] = [];
  const add = (
    link: Link,
    parent: TreeLink | undefined,
    joint: Joint | undefined,
    origin: Pose,
    isFrozen = false,
  ): TreeLink => {
    const added: TreeLink = { link, parent, joint, origin, children: [], isFrozen };
    parent?.children.push(added);
    all.push(added);
    return added;
  };
  const descend = (name: string, parent: TreeLink | undefined, pose: Pose): void => {
    for (const joint of (childJoints.get(name) as Joint[]).toReversed()) pending.push([joint, parent, pose]);
  };
  const addPending = (): void => {
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [joint, parent, parentPose] = next;
      const child = links.get(joint.child) as Link;
      const pose = poseToWorld(parentPose, joint.origin);
      let last = parent;
      if (!parent && joint.type === "floating") last = add(child, undefined, undefined, pose, base === "fixed");
      else if (joint.type === "floating") last = add(child, undefined, undefined, pose);
      else if (!parent && joint.type === "fixed") last = add(child, undefined, undefined, pose, base !== "free");
      else for (const [part, link] of stepsOf(joint, child, report)) last = add(link, last, part, part.origin);
      if (!parent && last?.parent === undefined && last?.joint && base === "free")
        report.guess(joint.place, "The joint stays tied to the world, since the robot has no base that could be free.");
      descend(child.name, last, pose);
    }
  };

  const roots = [...links.values()].filter(({ name }) => !parentJoints.has(name));
  for (const link of roots) {
    const isWorld = link.name === WORLD;
    // The world needs a body only if it has shapes.
    const isBodiless = isWorld && link.collisions.length + link.visuals.length === 0 && links.size > 1;
    if (isBodiless && link.inertial?.mass) report.drop(link.place, "The world has no mass.");
    const root = isBodiless ? undefined : add(link, undefined, undefined, ORIGIN);
    descend(link.name, root, ORIGIN);
    addPending();
    if (root) root.isFrozen = base ? base === "fixed" : isWorld || guessIsFixed(root, report);
    if (root && roots.length > 1)
      report.guess(link.place, "The file has several root links, and each is put at the origin.");
  }
  return all;
}
