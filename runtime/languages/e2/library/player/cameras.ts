/** The cameras of the third-party extension in Wire Extras. The editor shows one while the user drives as its viewer. */

import { host, idOfBody } from "../core/bridge";
import { lifecycleHooks } from "../core/run";
import type { Entity } from "../core/values";
import { isForeignBody } from "../entity/body-info";
import { entityBody, entityIsValid, virtualEntities } from "../entity/entity";
import { ParentedEntity } from "../entity/parented";
import { entityAngles, entityPos, entityQuat } from "../entity/pose";
import { chipOwner } from "./owner";
import { playerVehicle, vehicleDriver } from "./vehicles";

const MAX_E2_CAMERAS = 5;

class E2Camera extends ParentedEntity {
  readonly className = "gmod_wire_cam";
  readonly model = "";
  zoom = 0;
  /** The player who looks through the camera, and the seat that the player had when the camera was turned on. */
  viewer: Body | null = null;
  seat: Entity = null;

  constructor(readonly key: bigint) {
    super(entityPos(true), entityQuat(true));
  }

  /** A parent that follows this camera would make a loop, and is ignored. */
  override attach(parent: Entity): void {
    if (!cameraAncestors(parent).includes(this.key)) super.attach(parent);
  }
}

/** The entity, its parent and so on, up to the first that is not virtual. */
function cameraAncestors(entity: Entity): Entity[] {
  const found = [entity];
  for (let each = entity; typeof each === "bigint" && found.length < 64; found.push(each))
    each = virtualEntities.get(each)?.parent ?? null;
  return found;
}

function turnCameraOff(camera: E2Camera): void {
  const { viewer } = camera;
  camera.viewer = null;
  if (viewer) ignoringCameraErrors(() => host.clearCamera(idOfBody(viewer)));
}

/** A camera is only drawn, so a disabled family or a pose that is not finite must not stop the chip. */
function ignoringCameraErrors(call: () => void): void {
  try {
    call();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
  }
}

/** The host gets the pose in the frame of the body that the camera follows, so the view moves between runs. */
function sendCamera(camera: E2Camera): void {
  const { viewer, seat } = camera;
  if (viewer && (!entityBody(viewer) || (seat && playerVehicle(viewer) !== seat))) turnCameraOff(camera);
  if (!viewer || !camera.viewer) return;
  const body = entityBody(cameraAncestors(camera.key).at(-1) as Entity);
  const { x, y, z } = body ? body.toLocal(camera.pos()) : camera.pos();
  const { pitch, yaw, roll } = (body ? body.quat().conj().mul(camera.quat()) : camera.quat()).toAngle();
  const fov = Math.max(0, Math.min(170, camera.zoom));
  ignoringCameraErrors(() =>
    host.setCamera(idOfBody(viewer), body ? idOfBody(body) : 0, x, y, z, pitch, yaw, roll, fov),
  );
}

function createCameraTable(): Map<number, E2Camera> {
  lifecycleHooks.afterRun.push(() => e2Cameras.forEach(sendCamera));
  lifecycleHooks.atEnd.push(cameraRemoveEvery);
  return new Map();
}

const e2Cameras: Map<number, E2Camera> = createCameraTable();

/**
 * Creates the camera with this index, or changes it. The default pose is the chip's. The last number is the field of
 * view, as for `cameraZoom`. A chip can have five cameras.
 * @e2 cameraCreate(number)
 * @e2 cameraCreate(number, vector)
 * @e2 cameraCreate(number, vector, angle)
 * @e2 cameraCreate(number, vector, angle, number)
 */
export function cameraMake(index: number, pos?: Vec, angles?: Ang, zoom?: number): void {
  if (!e2Cameras.has(index) && e2Cameras.size < MAX_E2_CAMERAS) {
    let key = -1000n;
    while (virtualEntities.has(key)) key--;
    const camera = new E2Camera(key);
    e2Cameras.set(index, camera);
    virtualEntities.set(key, camera);
  }
  if (pos) cameraSetPos(index, pos);
  if (angles) cameraSetAngles(index, angles);
  if (zoom !== undefined) cameraSetZoom(index, zoom);
}

/**
 * The camera as an entity, or `noentity()`.
 * @e2 cameraEntity(number): entity
 */
export function cameraEntityOf(index: number): Entity {
  return e2Cameras.get(index)?.key ?? null;
}

/**
 * Moves the camera to a world point.
 * @e2 cameraPos(number, vector)
 */
export function cameraSetPos(index: number, pos: Vec): void {
  const camera = e2Cameras.get(index);
  camera?.setPose(pos, camera.quat());
}

/**
 * The camera's position, in the world frame.
 * @e2 cameraPos(number): vector
 */
export function cameraPosOf(index: number): Vec {
  return entityPos(cameraEntityOf(index));
}

/**
 * Sets the camera's orientation, in the world frame.
 * @e2 cameraAng(number, angle)
 */
export function cameraSetAngles(index: number, angles: Ang): void {
  const camera = e2Cameras.get(index);
  camera?.setPose(camera.pos(), angles.toQuat());
}

/**
 * The camera's orientation, in the world frame.
 * @e2 cameraAng(number): angle
 */
export function cameraAnglesOf(index: number): Ang {
  return entityAngles(cameraEntityOf(index));
}

/**
 * Sets the camera's field of view at once, in degrees. 0 is the default view. A third number is ignored.
 * @e2 cameraZoom(number, number)
 * @e2 cameraZoom(number, number, number)
 */
export function cameraSetZoom(index: number, zoom: number): void {
  const camera = e2Cameras.get(index);
  if (camera) camera.zoom = zoom;
}

/**
 * The number from `cameraZoom`.
 * @e2 cameraZoom(number): number
 */
export function cameraZoomOf(index: number): number {
  return e2Cameras.get(index)?.zoom ?? 0;
}

/**
 * With a nonzero second number, the chip's owner looks through the camera, or the driver of the given seat does. 0 turns
 * the camera off, and so does leaving the seat.
 * @e2 cameraToggle(number, number)
 * @e2 cameraToggle(number, number, entity)
 */
export function cameraSwitch(index: number, on: number, seat?: Entity): void {
  const camera = e2Cameras.get(index);
  if (camera) turnCameraOff(camera);
  if (!camera || on === 0 || (seat !== undefined && isForeignBody(entityBody(seat)))) return;
  const viewer = entityBody(seat === undefined ? chipOwner() : vehicleDriver(seat));
  if (!viewer) return;
  for (const other of e2Cameras.values()) if (other.viewer === viewer) other.viewer = null;
  camera.viewer = viewer;
  camera.seat = playerVehicle(viewer);
}

/**
 * 1 while a player looks through the camera.
 * @e2 cameraToggle(number): number
 */
export function cameraIsOn(index: number): number {
  const camera = e2Cameras.get(index);
  if (camera) sendCamera(camera);
  return camera?.viewer ? 1 : 0;
}

/**
 * Makes the camera follow an entity, from its present pose. Without an entity, the camera stops following.
 * @e2 cameraParent(number, entity)
 * @e2 cameraUnparent(number)
 */
export function cameraSetParent(index: number, parent?: Entity): void {
  if (parent === undefined || entityIsValid(parent)) e2Cameras.get(index)?.attach(parent ?? null);
}

/**
 * Removes the camera.
 * @e2 cameraRemove(number)
 */
export function cameraRemoveOne(index: number): void {
  const camera = e2Cameras.get(index);
  if (!camera) return;
  turnCameraOff(camera);
  virtualEntities.delete(camera.key);
  e2Cameras.delete(index);
}

/**
 * Removes all of the chip's cameras.
 * @e2 cameraRemoveAll()
 */
export function cameraRemoveEvery(): void {
  for (const index of e2Cameras.keys()) cameraRemoveOne(index);
}

/**
 * The number of cameras that the chip can still create.
 * @e2 cameraRemainingSpawns(): number
 */
export function camerasLeft(): number {
  return MAX_E2_CAMERAS - e2Cameras.size;
}
