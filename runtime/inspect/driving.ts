/** What the editor needs to let the user drive: a player for a seat, and that player's camera. */
import type { Body } from "../../engine/body/body";
import { ORIGIN, poseToWorld } from "../../engine/math/pose";
import { clamp } from "../../engine/math/units";
import type { Triple } from "../../engine/math/value-schemas";
import { length, sub, toTriple, vec3, ZERO } from "../../engine/math/vec3";
import { aimAngles, bodyOf, eyeOf, facingOf, isAlive, isPlayer, type Player } from "../../engine/players/controls";
import { driverOf, type Seat, seatNamed, seatOf } from "../../engine/players/seating";
import {
  type CameraController,
  cameraParent,
  MAX_CAMERA_DISTANCE,
  rigOf,
  viewersOf,
} from "../../engine/seats/camera-controller";
import type { CameraRig } from "../../engine/seats/camera-rig";
import { linkedSeat, type PodController } from "../../engine/seats/pod-controller";
import type { World } from "../../engine/world/world";
import type { Chip } from "../chip/chip";
import { CAMERAS } from "../drawing/cameras";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { type Placement, placementOf } from "../simulation/views";

/** The view of a seated player. The placement, `followsAim` and `offset` are those of a `CameraRig`. */
export interface DriverView extends Placement {
  readonly player: string;
  readonly seat: string;
  readonly camera: "eye" | "chase" | "script";
  readonly followsAim: boolean;
  readonly offset: Triple;
  /** The player's `Aim`. */
  readonly aim: Triple;
  /** The horizontal field of view for a 4:3 picture, in degrees. */
  readonly fov: number;
  /** How far the mouse wheel may move the camera back, in units. A negative distance moves it forwards. */
  readonly zoomRange: readonly [min: number, max: number];
  /** The names of the bodies that are not drawn. */
  readonly hidden: readonly string[];
  /** The point that the player aims at, if a pod controller asks for a crosshair. */
  readonly crosshair: Triple | undefined;
  readonly hidesHelp: boolean;
}

interface Camera extends Pick<DriverView, "camera">, Partial<Pick<DriverView, "fov" | "zoomRange" | "hidden">> {
  readonly rig: CameraRig;
}

const DEFAULT_FOV = 90;
/** The chase camera's distance, as a multiple of the vehicle's radius, and its limits in units. */
const CHASE = { radii: 2.2, min: 130, max: 3000 };
/** The chase camera's height above the eye, as a fraction of its distance. */
const CHASE_RISE = 0.22;

const devicesOfType = <T>(world: World, type: string): T[] =>
  [...world.devices].filter(({ setup }) => setup.typeName === type) as T[];

function seatCamera(player: Player, seat: Seat): Camera {
  const eye = { pos: eyeOf(player), rot: facingOf((seat.b as Body).rot), followsAim: true };
  if (!seat.state.thirdPerson) return { camera: "eye", rig: { ...eye, offset: ZERO }, hidden: [player.name] };
  const radius = [...player.world.contraptionOf(bodyOf(player))].reduce(
    (largest, { pos, settings }) => Math.max(largest, length(sub(pos, eye.pos)) + settings.shape.boundingRadius),
    0,
  );
  const distance = clamp(CHASE.radii * radius, CHASE.min, CHASE.max);
  const offset = vec3(-distance, 0, CHASE_RISE * distance);
  return { camera: "chase", rig: { ...eye, offset }, zoomRange: [-distance / 2, 4 * distance] };
}

function controllerCamera(world: World, player: Player): Camera | undefined {
  const controllers = devicesOfType<CameraController>(world, "cameraController");
  const controller = controllers.find((each) => viewersOf(each).includes(player));
  if (!controller) return undefined;
  const { autoMove, allowZoom, drawPlayer, drawParent } = controller.settings;
  const parent = cameraParent(controller);
  return {
    camera: "script",
    rig: rigOf(controller, player),
    fov: controller.number("FOV", 0, 90) || undefined,
    zoomRange: [0, autoMove && allowZoom ? controller.number("MaxDistance", 0, MAX_CAMERA_DISTANCE) : 0],
    hidden: [...(drawPlayer ? [] : [player.name]), ...(drawParent || !parent ? [] : [parent.name])],
  };
}

/** A chip's camera counts only if the chip owns the player or the seat. */
function chipCamera(world: World, chips: Iterable<Chip>, player: Player, seat: Seat): Camera | undefined {
  const owners = [player.b?.settings.owner, seat.b?.settings.owner];
  for (const chip of chips) {
    const camera = owners.includes(chip.settings.owner) && chip.stateOf(CAMERAS).get(bodyOf(player).id);
    const frame = camera && (camera.body === 0 ? ORIGIN : world.body(camera.body)?.origin);
    if (!camera || !frame) continue;
    const rig = { ...poseToWorld(frame, camera), followsAim: false, offset: ZERO };
    return { camera: "script", rig, fov: camera.fov || undefined };
  }
  return undefined;
}

function seatedPlayer(world: World, name: string): [Player, Seat] | [] {
  const player = world.devices.named(name);
  const seat = isPlayer(player) && seatOf(player);
  return seat ? [player, seat] : [];
}

/** The name of the seat that the player sits in, if any. */
export const seatNameOf = (sim: Simulation, player: string): string | undefined =>
  seatedPlayer(internalsOf(sim).live.world, player)[1]?.name;

/** Undefined unless the player exists and has a seat. */
export function viewOfDriver(sim: Simulation, name: string): DriverView | undefined {
  const { world, runtime } = internalsOf(sim).live;
  const [player, seat] = seatedPlayer(world, name);
  if (!player || !seat) return undefined;
  // A controller's camera may trace, which needs assembled bodies.
  const scripted =
    (world.isRebuildDeferred ? undefined : controllerCamera(world, player)) ??
    chipCamera(world, runtime.chips.values(), player, seat);
  const { camera, rig, fov = DEFAULT_FOV, zoomRange = [0, 0], hidden = [] } = scripted ?? seatCamera(player, seat);
  const pods = devicesOfType<PodController>(world, "podController").filter((pod) => linkedSeat(pod) === seat);
  const isOn = (input: string): boolean => pods.some((pod) => pod.number(input) !== 0);
  return {
    ...placementOf(rig),
    ...{ player: name, seat: seat.name, camera, fov, zoomRange },
    followsAim: rig.followsAim,
    offset: toTriple(rig.offset),
    aim: toTriple(aimAngles(player)),
    hidden: isOn("Hide Player") ? [...hidden, name] : hidden,
    crosshair: isOn("Crosshairs") || isOn("Show Cursor") ? toTriple(player.vector("AimPos")) : undefined,
    hidesHelp: isOn("Hide HUD"),
  };
}

/**
 * The seat's driver, or else the first living player who has the seat's owner and no seat. `player` is undefined if there
 * is neither. The result is undefined if there is no such seat.
 */
export function candidateDriver(
  sim: Simulation,
  name: string,
): { player: string | undefined; owner: string; isLocked: boolean } | undefined {
  const { world } = internalsOf(sim).live;
  const seat = seatNamed(world, name);
  if (!seat) return undefined;
  const { owner } = (seat.b as Body).settings;
  const isFree = (each: Player): boolean => isAlive(each) && !seatOf(each) && bodyOf(each).settings.owner === owner;
  const player = driverOf(seat) ?? devicesOfType<Player>(world, "player").find(isFree);
  return { player: player?.name, owner, isLocked: seat.state.locked && !driverOf(seat) };
}
