/** The three.js models. Nothing here moves: view.ts poses them. */
import * as THREE from "three";
import { ARENA, type Box, DOOR, PAD_RADIUS, PADS, TEAMS, type Team, VAULT_WALLS } from "../game/arena";

const COLOURS = { red: 0xff5d6c, blue: 0x4db2ff, vault: 0x55e6c1, gold: 0xffc94a, gem: 0xd88bff };

const matte = (color: number) => new THREE.MeshStandardMaterial({ color, roughness: 0.7 });
const shiny = (color: number) => new THREE.MeshStandardMaterial({ color, emissive: color, emissiveIntensity: 0.3 });
const glowing = (color: number, opacity = 1) =>
  new THREE.MeshBasicMaterial({ color, opacity, transparent: opacity < 1, depthWrite: opacity === 1 });

function mesh(geometry: THREE.BufferGeometry, material: THREE.Material, x = 0, y = 0, z = 0): THREE.Mesh {
  const result = new THREE.Mesh(geometry, material);
  result.position.set(x, y, z);
  result.castShadow = result.receiveShadow = !material.transparent;
  return result;
}

const box = (x: number, y: number, z: number) => new THREE.BoxGeometry(x, y, z);
const disc = (radius: number, thickness: number) => new THREE.CylinderGeometry(radius, radius, thickness, 32);
const ring = (radius: number, tube: number) => new THREE.TorusGeometry(radius, tube, 6, 40).rotateX(Math.PI / 2);

/** A wall is glass above its base, so that it hides nothing from the camera. */
const wallModel = ({ centre: { x, y }, size }: Box) => [
  mesh(box(size.x, 0.6, size.z + 0.1), matte(0x56658c), x, 0.3),
  mesh(box(size.x, size.y, size.z), glowing(0x9db4ff, 0.1), x, y),
  mesh(box(size.x, 0.06, size.z), matte(0x7f90bd), x, size.y),
];

const padModel = (team: Team) => [
  mesh(disc(PAD_RADIUS, 0.06), glowing(COLOURS[team], 0.2), PADS[team].x, 0.03, PADS[team].z),
  mesh(ring(PAD_RADIUS, 0.06), glowing(COLOURS[team]), PADS[team].x, 0.06, PADS[team].z),
  mesh(ring(PAD_RADIUS / 2, 0.03), glowing(COLOURS[team], 0.6), PADS[team].x, 0.06, PADS[team].z),
];

export function arenaModel(): THREE.Group {
  const { width, height, depth } = ARENA;
  const arena = new THREE.Group().add(
    mesh(box(width + 0.6, 0.7, depth + 0.6), matte(0x171e33), 0, -0.42),
    ...VAULT_WALLS.flatMap(wallModel),
    ...TEAMS.flatMap(padModel),
    ...[-1, 1].map((side) => mesh(box(0.4, height + 0.2, 0.6), matte(0x7f90bd), (side * DOOR.size.x) / 2, height / 2)),
    mesh(box(DOOR.size.x, 0.16, 0.5), shiny(COLOURS.vault), 0, height + 0.1),
  );
  const [tile, hall, vault] = [box(1.45, 0.1, 1.45), matte(0x303c60), matte(0x40365f)];
  for (let x = 0.75 - width / 2; x < width / 2; x += 1.5)
    for (let z = 0.75 - depth / 2; z < depth / 2; z += 1.5) arena.add(mesh(tile, z < 0 ? vault : hall, x, -0.05, z));
  return arena;
}

/** The door hangs from its origin, so `scale.y` rolls it up. */
export function doorModel(): THREE.Group {
  const { x, y } = DOOR.size;
  const door = new THREE.Group().add(mesh(box(x, y, 0.08), glowing(COLOURS.vault, 0.25), 0, -y / 2));
  for (let i = 1; i <= 6; i++) door.add(mesh(box(x, 0.05, 0.1), glowing(COLOURS.vault), 0, (-y * i) / 6.2));
  door.position.y = y;
  return door;
}

export function droneModel(team: Team): { drone: THREE.Group; rotors: THREE.Mesh[] } {
  const drone = new THREE.Group().add(
    mesh(new THREE.SphereGeometry(0.34).scale(1, 0.65, 1), shiny(COLOURS[team])),
    ...[-1, 1].map((side) => mesh(box(1.3, 0.06, 0.1).rotateY((side * Math.PI) / 4), matte(0xe8edff))),
  );
  const corners = [-0.46, 0.46].flatMap((x) => [-0.46, 0.46].map((z) => [x, 0.08, z]));
  const rotors = corners.map((corner) => mesh(box(0.5, 0.02, 0.08), matte(0xffffff), ...corner));
  drone.add(...rotors, ...corners.map((corner) => mesh(ring(0.3, 0.04), shiny(COLOURS[team]), ...corner)));
  return { drone, rotors };
}

const COIN = mesh(disc(0.36, 0.1).rotateX(Math.PI / 2), shiny(COLOURS.gold));
const GEM = mesh(new THREE.OctahedronGeometry(0.5), shiny(COLOURS.gem));

/** Clones share their geometry and material, so a removed coin leaves nothing to dispose of. */
export const coinModel = (value: number): THREE.Mesh => (value > 1 ? GEM : COIN).clone();
