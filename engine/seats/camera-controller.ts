import type { Body } from "../body/body";
import { defineDevice, port, type SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import { ownerOfPart } from "../device/graph";
import { forEachChangedInput, type InputChangeState, reactAtOnce } from "../device/input-changes";
import { bodiesIn, encodeTrace, entitiesPort, tracePort } from "../device/port-json";
import { NO_BODY } from "../math/ports";
import { ORIGIN, type Pose, poseToLocal, poseToWorld } from "../math/pose";
import { fromAngles, IDENTITY, rotate, toAngles, unrotate } from "../math/quat";
import { atan2Deg } from "../math/trig";
import { ticksIn } from "../math/units";
import { flag } from "../math/value-schemas";
import { addScaled, sub, type Vec3, vec3, X, ZERO } from "../math/vec3";
import { AIM_RANGE, bodyOf, facingOf, isPlayer, type Player, seatBodyOf } from "../players/controls";
import { driverOf, seatNamed } from "../players/seating";
import { type CameraRig, cameraPose } from "./camera-rig";
import { ownSeatsAmong, seatSetting } from "./links";

/** In units. */
export const MAX_CAMERA_DISTANCE = 16_000;
/** The box that `autoUnclip` sweeps. */
const UNCLIP_HULL = vec3(16, 16, 16);
/** The time between updates of the outputs, in seconds. */
const OUTPUT_INTERVAL = 0.1;

const SETTINGS = {
  seat: seatSetting(
    "The seat whose driver gets the camera. Without a seat, the first player with the same owner does.",
  ),
  parentLocal: flag("Makes `Position`, `Angle` and `Direction` local to `Parent`."),
  autoMove: flag("Lets the player's aim turn the camera about `Position`. `Angle` and `Direction` are then ignored."),
  localMove: flag("With `autoMove`, makes the camera also turn with `Parent`."),
  allowZoom: flag("With `autoMove`, lets the mouse wheel move the editor's camera back, by up to `MaxDistance`."),
  autoUnclip: flag("Keeps the camera out of the ground, water and static bodies."),
  unclipIgnoresWater: flag("With `autoUnclip`, lets the camera go under water."),
  drawPlayer: flag("Whether the editor draws the player while the camera is on.", true),
  drawParent: flag("Whether the editor draws `Parent` while the camera is on.", true),
};

interface CameraState extends Pose, InputChangeState {
  /** The names of the linked seats. */
  seats: readonly string[];
  /** The id of the body in whose frame `pos` and `rot` are, or `NO_BODY`. */
  parent: number;
  /** The tick at which the outputs are next updated. */
  due: number;
}

export type CameraController = Device<SettingsOf<typeof SETTINGS>, CameraState>;

const anglesAlong = ({ x, y, z }: Vec3): Vec3 => vec3(atan2Deg(-z, Math.sqrt(x * x + y * y)), atan2Deg(y, x), 0);

export const cameraParent = ({ world, state }: CameraController): Body | undefined => world.body(state.parent);

/** Without `parentLocal`, a new value is in the world frame, and is then fixed to the parent. */
function place(camera: CameraController, input: string): void {
  const inputFrame = (): Pose => (camera.settings.parentLocal ? ORIGIN : (cameraParent(camera)?.origin ?? ORIGIN));
  let { pos, rot } = poseToWorld(inputFrame(), camera.state);
  if (input === "Parent") camera.state.parent = camera.number(input);
  else if (input === "Position") pos = camera.vector(input);
  else rot = fromAngles(input === "Angle" ? camera.vector(input) : anglesAlong(camera.vector(input)));
  camera.state = { ...camera.state, ...poseToLocal(inputFrame(), { pos, rot }) };
}

function react(camera: CameraController, input: string): void {
  if (input === "Vehicles") camera.state.seats = ownSeatsAmong(camera, bodiesIn(camera, input));
  else if (["Parent", "Position", "Direction", "Angle"].includes(input)) place(camera, input);
}

/** The players who look through the camera. */
export function viewersOf(camera: CameraController): Player[] {
  const { world, state } = camera;
  if (camera.number("Activated") === 0) return [];
  if (state.seats.length > 0) return state.seats.flatMap((name) => driverOf(seatNamed(world, name)) ?? []);
  for (const device of world.devices)
    if (isPlayer(device) && bodyOf(device).settings.owner === ownerOfPart(camera)) return [device];
  return [];
}

/** Whether a body stops the camera's traces. They pass through the contraption of the parent, or else of the controller. */
function obstacleTest(camera: CameraController): (body: Body) => boolean {
  const own = cameraParent(camera) ?? camera.a;
  const contraption = own && camera.world.contraptionOf(own);
  return (body) => !contraption?.has(body);
}

function unclipped(camera: CameraController, rig: CameraRig, player: Player): CameraRig {
  const { settings, world } = camera;
  const wanted = cameraPose(rig, player);
  const isObstacle = obstacleTest(camera);
  const { hit, pos } = world.trace({
    from: settings.autoMove ? rig.pos : (cameraParent(camera)?.origin ?? camera.endA).pos,
    to: wanted.pos,
    hull: UNCLIP_HULL,
    hitGround: true,
    hitWater: !settings.unclipIgnoresWater,
    accepts: (body) => body.isStatic && isObstacle(body),
  });
  return hit ? { ...rig, offset: unrotate(wanted.rot, sub(pos, rig.pos)) } : rig;
}

export function rigOf(camera: CameraController, player: Player): CameraRig {
  const { autoMove, localMove, autoUnclip } = camera.settings;
  const parent = cameraParent(camera);
  const { pos, rot } = poseToWorld(parent?.origin ?? ORIGIN, camera.state);
  // The game turns the camera by the angles that the player has in the seat's frame, where straight ahead is +Y.
  const base = (localMove && parent?.rot) || IDENTITY;
  const distance = autoMove || parent ? camera.number("Distance", -MAX_CAMERA_DISTANCE, MAX_CAMERA_DISTANCE) : 0;
  const rig = {
    pos,
    rot: autoMove ? (seatBodyOf(player) ? facingOf(base) : base) : rot,
    followsAim: autoMove,
    offset: vec3(-distance, 0, 0),
  };
  return autoUnclip ? unclipped(camera, rig, player) : rig;
}

function writeOutputs(camera: CameraController, player: Player | undefined): void {
  const pose = player && cameraPose(rigOf(camera, player), player);
  const direction = pose ? rotate(pose.rot, X) : ZERO;
  const [from, isObstacle] = [pose?.pos ?? ZERO, obstacleTest(camera)];
  const to = addScaled(from, direction, AIM_RANGE);
  const ignored = bodiesIn(camera, "FilterEntities");
  const accepts = (body: Body): boolean => isObstacle(body) && !ignored.has(body);
  const trace = pose && camera.world.trace({ from, to, hitGround: true, accepts });
  camera.write("HitPos", trace?.pos ?? ZERO);
  camera.write("CamPos", from);
  camera.write("CamDir", direction);
  camera.write("CamAng", pose ? toAngles(pose.rot) : ZERO);
  camera.write("Trace", trace ? encodeTrace({ ...trace, from, to }) : "");
}

export const cameraController = defineDevice({
  summary: "Wiremod's camera controller. It sets a driver's view, and its outputs say what that view points at.",
  law: "The camera is `Distance` behind `Position`, and follows `Parent`. `Distance` applies only with a parent or `autoMove`. `On` follows the viewers in each tick, and the other outputs are updated every 0.1 s. All are zero while nobody looks through the camera.",
  approximation:
    "The camera moves without smoothing. There is no free movement and no thermal view. A trace that hits nothing ends after 32,768 units.",
  settings: SETTINGS,
  inputs: {
    Activated: port("number", "A nonzero value turns the camera on."),
    Direction: port("vector", "The direction to look in. Of `Direction` and `Angle`, the last to change applies."),
    Angle: port("angle", "The camera's orientation."),
    Position: port("vector", "The camera's position, before `Distance` moves it back."),
    Distance: port("number", "How far the camera is behind `Position`, in units."),
    MaxDistance: port("number", "The farthest that `allowZoom` moves the camera back, in units.", MAX_CAMERA_DISTANCE),
    UnRoll: port("number", "Has no effect."),
    Parent: port("body", "The body that the camera follows. The trace passes through that body's contraption."),
    FilterEntities: entitiesPort("More bodies that the trace passes through."),
    FLIR: port("number", "Has no effect."),
    FOV: port("number", "The horizontal field of view for a 4:3 picture, up to 90°. With 0, the view keeps its own."),
    Vehicles: entitiesPort("Replaces the linked seats with those of these that have the controller's owner."),
  },
  outputs: {
    On: port("number", "1 while a player looks through the camera."),
    HitPos: port("vector", "The first point that the centre of the view hits."),
    CamPos: port("vector", "The camera's position, in world coordinates."),
    CamDir: port("vector", "The camera's direction, as a unit vector."),
    CamAng: port("angle", "The camera's orientation."),
    Trace: tracePort("The trace behind `HitPos`."),
  },
  aliases: { input: new Map([["Zoom", "FOV"]]), output: new Map([["XYZ", "HitPos"]]) },
  start: (camera): CameraState => ({
    ...ORIGIN,
    seats: camera.settings.seat === undefined ? [] : [camera.settings.seat],
    parent: NO_BODY,
    due: 0,
  }),
  onInput: reactAtOnce(react),
  beforeStep: (camera) => forEachChangedInput(camera, react),
  measure(camera) {
    const { tickCount, tickRate } = camera.world;
    const [player] = viewersOf(camera);
    const hasSwitched = camera.number("On") !== Number(player !== undefined);
    camera.write("On", Number(player !== undefined));
    if (!hasSwitched && (!player || tickCount < camera.state.due)) return;
    camera.state = { ...camera.state, due: tickCount + ticksIn(OUTPUT_INTERVAL, tickRate) };
    writeOutputs(camera, player);
  },
});
