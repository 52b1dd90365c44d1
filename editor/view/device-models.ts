/** The 3D model of each joint and part. A model is one unit in size, with its axis or direction along Z. */
import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  Curve,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  SphereGeometry,
  TorusGeometry,
  TubeGeometry,
  Vector3,
} from "three";

const [STEEL, DARK, BRASS, RED, GREEN, BLUE, WHITE] = [
  0xaab4c2, 0x39414e, 0xd9a441, 0xe0483e, 0x2fae62, 0x3d8bfd, 0xe9eef4,
];

function part(geometry: BufferGeometry, color: number, z = 0): Mesh {
  const mesh = new Mesh(geometry.translate(0, 0, z), new MeshStandardMaterial({ color, roughness: 0.45 }));
  mesh.castShadow = true;
  return mesh;
}

/** `top` is the radius at the +Z end. */
const tube = (top: number, length: number, color: number, z = 0, bottom = top): Mesh =>
  part(new CylinderGeometry(top, bottom, length, 14).rotateX(Math.PI / 2), color, z);
const block = (x: number, y: number, z: number, color: number, at = 0): Mesh =>
  part(new BoxGeometry(x, y, z), color, at);
const ball = (radius: number, color: number, z = 0): Mesh => part(new SphereGeometry(radius, 14, 10), color, z);
const ring = (radius: number, color: number): Mesh => part(new TorusGeometry(radius, 0.1, 6, 20), color);

const nozzle = (): Mesh[] => [tube(0.45, 0.7, DARK, 0.1), tube(0.3, 0.7, STEEL, -0.6, 0.65)];
const axle = (): Mesh[] => [tube(0.28, 2.6, BRASS)];
const gauge = (color: number): Mesh[] => [block(0.9, 0.9, 0.4, DARK), ball(0.3, color, 0.2)];

const moved = (mesh: Mesh, x: number, y: number): Mesh => mesh.translateX(x).translateY(y);

/** A seated figure that faces +Y. Its eyes are 8 above the seat, which is drawn at a size of 4. */
const driver = (): Mesh[] => [
  moved(block(3.8, 2, 5.6, BLUE, 3.6), 0, -0.9),
  moved(ball(1.45, WHITE, 8), 0, -0.6),
  moved(block(2, 1, 0.8, DARK, 8.1), 0, 0.5),
  ...[-1, 1].flatMap((side) => [
    moved(block(1.5, 5.5, 1.5, BLUE, 1.3), side, 1.6),
    moved(block(1.5, 1.2, 2.2, DARK, 1.6), side, 4.8),
    moved(block(1, 4, 1, BLUE, 4.6), 2.3 * side, 0.7),
  ]),
];

/** The models that are drawn at a device's first end. */
const MOUNT_MODELS: Readonly<Record<string, () => Mesh[]>> = {
  chip: () => [block(1.5, 1.5, 0.15, GREEN), block(0.8, 0.8, 0.3, DARK, 0.05)],
  thruster: nozzle,
  vectorThruster: () => [ball(0.55, BRASS), ...nozzle()],
  wireThruster: () => nozzle().map((mesh) => mesh.rotateX(Math.PI)),
  wheel: axle,
  axis: axle,
  motor: () => [...axle(), tube(0.7, 1, BLUE)],
  servo: () => [...axle(), block(1.3, 1.3, 1, DARK)],
  linearServo: () => [block(1.1, 1.1, 1.6, DARK), tube(0.15, 14, STEEL)],
  encoder: () => [tube(0.9, 0.12, WHITE), tube(0.35, 0.3, DARK)],
  accelerometer: () => gauge(RED),
  clutch: () => [tube(0.8, 0.2, BRASS, 0.15), tube(0.8, 0.2, STEEL, -0.15)],
  ballSocket: () => [ball(0.55, BRASS)],
  advancedBallSocket: () => [ball(0.55, BRASS), ring(0.8, STEEL)],
  weld: () => [block(0.5, 0.5, 0.5, RED)],
  parent: () => [block(0.5, 0.5, 0.5, BLUE)],
  noCollide: () => [ring(0.5, RED)],
  slider: () => [block(0.9, 0.9, 1.2, BRASS), tube(0.15, 14, STEEL)],
  keepUpright: () => [tube(0.08, 3, WHITE, 1.5), tube(0, 0.7, WHITE, 3.2, 0.3)],
  hoverball: () => [ring(2.2, BLUE)],
  fin: () => [block(3.2, 2.2, 0.08, WHITE), tube(0.06, 1.2, BLUE, 0.6)],
  forcer: () => [tube(0.7, 0.5, BLUE, 0.3, 0.3)],
  magnet: () => [block(1, 1, 0.5, RED, 0.25), block(1, 1, 0.5, WHITE, -0.25)],
  turret: () => [ball(0.6, DARK), tube(0.18, 2.2, STEEL, 1.1)],
  explosive: () => [tube(0.5, 1.4, RED), tube(0.06, 0.6, WHITE, 1)],
  button: () => [block(1, 1, 0.3, DARK), tube(0.35, 0.3, RED, 0.25)],
  keyboard: () => [block(1, 1, 0.3, DARK), block(0.7, 0.7, 0.25, WHITE, 0.25)],
  constant: () => gauge(WHITE),
  wireValue: () => gauge(WHITE),
  gyroscope: () => [ring(0.6, BRASS), ring(0.6, STEEL).rotateX(Math.PI / 2), ball(0.25, DARK)],
  speedometer: () => gauge(BRASS),
  gps: () => [...gauge(BLUE), tube(0.05, 1.2, STEEL, 0.8)],
  ranger: () => [tube(0.3, 0.8, DARK), ball(0.2, RED, 0.4)],
  targetFinder: () => [tube(0.8, 0.35, WHITE, 0.3, 0.15), ball(0.15, RED, 0.6)],
  seat: () => [moved(block(5.5, 0.9, 6, DARK, 3), 0, -2.4), moved(block(2.6, 0.9, 1.6, DARK, 7.2), 0, -2.4)],
  podController: () => [block(1.4, 0.9, 0.4, DARK), tube(0.1, 0.9, STEEL, 0.6), ball(0.22, RED, 1.1)],
  cameraController: () => [block(0.9, 0.9, 0.9, DARK), tube(0.35, 0.5, BLUE, 0.65)],
  physgun: () => [ball(0.4, BLUE)],
  gravityGun: () => [ball(0.4, BRASS)],
};

/** A spring is modelled at this length and then scaled to its span, so that its wire stays nearly round. */
const COIL_LENGTH = 12;

class Helix extends Curve<Vector3> {
  constructor() {
    super();
    this.arcLengthDivisions = 40;
  }

  override getPoint(t: number, target = new Vector3()): Vector3 {
    return target.set(0.5 * Math.cos(20 * Math.PI * t), 0.5 * Math.sin(20 * Math.PI * t), COIL_LENGTH * t);
  }
}

const ram = (color: number): Mesh[] => [tube(0.36, 0.55, color, 0.725), tube(0.17, 1, STEEL, 0.5)];
const cord = (): Mesh[] => [tube(0.1, 1, 0xc9a66b, 0.5)];

/** The models that span from a device's first end, at z = 0, to its second, at z = 1. */
const SPAN_MODELS: Readonly<Record<string, () => Mesh[]>> = {
  rope: cord,
  balloon: cord,
  winch: cord,
  elastic: () => [part(new TubeGeometry(new Helix(), 160, 0.09, 5).scale(1, 1, 1 / COIL_LENGTH), STEEL)],
  hydraulic: () => ram(BRASS),
  wireHydraulic: () => ram(BLUE),
  muscle: () => ram(RED),
  physgun: () => [tube(0.12, 1, BLUE, 0.5)],
};

/** The flame extends from z = 0 to z = −1. */
function flame(): Mesh[] {
  const cone = (radius: number, length: number, color: number, opacity: number): Mesh =>
    new Mesh(
      new ConeGeometry(radius, length, 12).rotateX(-Math.PI / 2).translate(0, 0, -length / 2),
      new MeshBasicMaterial({ color, transparent: true, opacity, depthWrite: false }),
    );
  return [cone(0.58, 1, 0xff7a1a, 0.65), cone(0.34, 0.6, 0xfff1a8, 0.95)];
}

const cache = new Map<() => Mesh[], Group>();

function copyOf(make: (() => Mesh[]) | undefined): Group | undefined {
  if (make && !cache.has(make)) cache.set(make, new Group().add(...make()));
  return make && cache.get(make)?.clone();
}

/** Wiremod's version of a type, such as `wireRanger`, looks like that type unless it has a model of its own. */
const plainTypeOf = (type: string): string => type.replace(/^wire(\w)/, (_, initial: string) => initial.toLowerCase());

export const mountModelFor = (type: string): Group | undefined =>
  copyOf(MOUNT_MODELS[type] ?? MOUNT_MODELS[plainTypeOf(type)]);
export const driverModelFor = (type: string): Group | undefined => copyOf(type === "seat" ? driver : undefined);
export const spanModelFor = (type: string): Group | undefined => copyOf(SPAN_MODELS[type]);
export const flameModelFor = (type: string): Group | undefined => copyOf(/thruster$/i.test(type) ? flame : undefined);
