/** Every type of joint and part, keyed by the `type` that scenes use. The reference lists them in this order. */

import type { DeviceType } from "../device/definition";
import { gate } from "../gates/gate";
import { advancedBallSocket } from "../joints/advanced-ball-socket";
import { axis } from "../joints/axis";
import { ballSocket } from "../joints/ball-socket";
import { clutch } from "../joints/clutch";
import { elastic } from "../joints/elastic";
import { gear } from "../joints/gear";
import { hydraulic } from "../joints/hydraulic";
import { keepUpright } from "../joints/keep-upright";
import { linearServo } from "../joints/linear-servo";
import { motor } from "../joints/motor";
import { muscle } from "../joints/muscle";
import { noCollide } from "../joints/no-collide";
import { parent } from "../joints/parent";
import { physgun } from "../joints/physgun";
import { rope } from "../joints/rope";
import { servo } from "../joints/servo";
import { slider } from "../joints/slider";
import { weld } from "../joints/weld";
import { winch } from "../joints/winch";
import { wireHydraulic } from "../joints/wire-hydraulic";
import { balloon } from "../parts/balloon";
import { bouncyBall } from "../parts/bouncy-ball";
import { button } from "../parts/button";
import { constant } from "../parts/constant";
import { explosive } from "../parts/explosive";
import { fin } from "../parts/fin";
import { forcer } from "../parts/forcer";
import { hoverball } from "../parts/hoverball";
import { keyboard } from "../parts/keyboard";
import { magnet } from "../parts/magnet";
import { thruster } from "../parts/thruster";
import { turret } from "../parts/turret";
import { vectorThruster } from "../parts/vector-thruster";
import { wheel } from "../parts/wheel";
import { player } from "../players/player";
import { cameraController } from "../seats/camera-controller";
import { podController } from "../seats/pod-controller";
import { screen } from "../seats/screen";
import { seat } from "../seats/seat";
import { accelerometer } from "../sensors/accelerometer";
import { encoder } from "../sensors/encoder";
import { gps } from "../sensors/gps";
import { gyroscope } from "../sensors/gyroscope";
import { ranger } from "../sensors/ranger";
import { speedometer } from "../sensors/speedometer";
import { targetFinder } from "../sensors/target-finder";
import { wireButton } from "../wiremod/button";
import { wireForcer } from "../wiremod/forcer";
import { wireGps } from "../wiremod/gps";
import { wireGyroscope } from "../wiremod/gyroscope";
import { wireHoverball } from "../wiremod/hoverball";
import { wireMotor } from "../wiremod/motor";
import { wireRanger } from "../wiremod/ranger";
import { wireSpeedometer } from "../wiremod/speedometer";
import { wireTargetFinder } from "../wiremod/target-finder";
import { wireThruster } from "../wiremod/thruster";
import { wireTurret } from "../wiremod/turret";
import { wireValue } from "../wiremod/value";
import { wireVectorThruster } from "../wiremod/vector-thruster";
import { wireWheel } from "../wiremod/wheel";

export const JOINT_TYPES: Readonly<Record<string, DeviceType>> = {
  weld,
  axis,
  clutch,
  ballSocket,
  advancedBallSocket,
  slider,
  servo,
  linearServo,
  gear,
  rope,
  elastic,
  hydraulic,
  wireHydraulic,
  muscle,
  winch,
  motor,
  wireMotor,
  keepUpright,
  noCollide,
  parent,
  physgun,
};

/** The limit on servos, linear servos and gears together. Each takes up to five constraints in Jolt's heap. */
export const MAX_MOTOR_JOINTS = 8000;

/** Whether a type of joint counts towards `MAX_MOTOR_JOINTS`. */
export const hasMotors = (typeName: string): boolean => ["servo", "linearServo", "gear"].includes(typeName);

export const PART_TYPES: Readonly<Record<string, DeviceType>> = {
  thruster,
  vectorThruster,
  wheel,
  hoverball,
  balloon,
  forcer,
  fin,
  magnet,
  turret,
  explosive,
  bouncyBall,
  player,
  seat,
  podController,
  screen,
  cameraController,
  button,
  keyboard,
  constant,
  gate,
  gyroscope,
  speedometer,
  gps,
  accelerometer,
  encoder,
  ranger,
  targetFinder,
  wireThruster,
  wireVectorThruster,
  wireHoverball,
  wireWheel,
  wireForcer,
  wireTurret,
  wireRanger,
  wireGyroscope,
  wireSpeedometer,
  wireGps,
  wireTargetFinder,
  wireButton,
  wireValue,
};
