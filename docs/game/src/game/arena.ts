/** The arena's layout and its Rapier world. Lengths are in metres, and y is up. The vault is the half where z < 0. */
import { ColliderDesc, RigidBodyDesc, World } from "@dimforge/rapier3d-compat";

export const TICK_RATE = 60;

export const TEAMS = ["red", "blue"] as const;
export type Team = (typeof TEAMS)[number];

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Box {
  readonly centre: Point;
  readonly size: Point;
}

export const ARENA = { width: 18, height: 2.6, depth: 15 };
export const DRONE_RADIUS = 0.5;
export const PAD_RADIUS = 1.5;
/** The height of the coins, and of the points that scripts are given to fly to. */
export const FLIGHT_HEIGHT = 1.2;

export const PADS: Record<Team, Point> = {
  red: { x: -6, y: FLIGHT_HEIGHT, z: 4.8 },
  blue: { x: 6, y: FLIGHT_HEIGHT, z: 4.8 },
};

const { width, height, depth } = ARENA;
const DOOR_WIDTH = 4;

const wallAt = (x: number, length: number): Box => ({
  centre: { x, y: height / 2, z: 0 },
  size: { x: length, y: height, z: 0.3 },
});

export const DOOR = wallAt(0, DOOR_WIDTH);
export const VAULT_WALLS = [-1, 1].map((side) => wallAt((side * (width + DOOR_WIDTH)) / 4, (width - DOOR_WIDTH) / 2));

/** The floor, the ceiling and the four outer walls: six copies of the arena's own box, one against each of its faces. */
const BOUNDS = [-1, 1]
  .flatMap((side) => [
    { x: side * width, y: height / 2, z: 0 },
    { x: 0, y: height / 2 + side * height, z: 0 },
    { x: 0, y: height / 2, z: side * depth },
  ])
  .map((centre): Box => ({ centre, size: { x: width, y: height, z: depth } }));

/** Rapier's handles of the objects that the game changes. A handle is a number, and is valid in a restored world too. */
export interface Handles {
  readonly drones: Record<Team, number>;
  readonly door: number;
}

export function createArena(): { world: World; handles: Handles } {
  const world = new World({ x: 0, y: -9.81, z: 0 });
  world.timestep = 1 / TICK_RATE;

  const addBox = ({ centre, size }: Box) =>
    world.createCollider(
      ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2).setTranslation(centre.x, centre.y, centre.z),
    ).handle;
  const addDrone = ({ x, z }: Point) => {
    const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, DRONE_RADIUS, z).lockRotations());
    world.createCollider(ColliderDesc.ball(DRONE_RADIUS).setMass(2).setFriction(0), body);
    return body.handle;
  };

  for (const box of [...BOUNDS, ...VAULT_WALLS]) addBox(box);
  return { world, handles: { door: addBox(DOOR), drones: { red: addDrone(PADS.red), blue: addDrone(PADS.blue) } } };
}
