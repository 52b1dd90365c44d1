/**
 * The script API: each value that is exported here is a global in every chip. The build generates the editor's types
 * and the reference page from these exports' doc comments, in this order and under these headings. `export *` is for a
 * module that exports nothing but API, and lists its functions first and then its types, each in source order.
 */

// biome-ignore-all assist/source/organizeImports: the order is that of the reference page.

// # Ticks and time
export { onTick, after, every, nextTick, sleep } from "./core/schedule";
export type { Cancel } from "./core/handlers";
export * from "./core/clock";

// # Bodies
export { body, type Body } from "./core/body";
export { onCollision, onCollisionEnd, onDamage, type Collision, type Damage, type BodyEvent } from "./core/events";

// # Players
export * from "./core/player";

// # Contraptions
export * from "./core/contraption";
export * from "./core/building";

// # Joints
export { joint, type Joint } from "./core/joint";

// # Screens
export { screen, type Screen, type ScreenShape, type ShapeStyle } from "./core/screen";

// # Ports, state and the log
export { input, output, type Input, type Output, type PortValue, type PortOf, type PortOptions } from "./core/ports";
export { param, type ParamOptions } from "./core/ports";
export { persist } from "./core/persist";
export { print, console } from "./core/log";

// # A game's own API
export { onEvent, type ApiEvents } from "./core/api-events";

// # Control
export { pid, gains, type Pid, type PidOptions, type PidInputs, type Gains } from "./control/pid";
export { attitude, type AttitudeController, type AttitudeOptions } from "./control/attitude";
export { lowPass, rateLimiter, type Filter } from "./control/filters";
export { mixer, type Mixer, type Thruster } from "./control/mixer";
export { stateFeedback, type StateFeedback, type FeedbackDesign } from "./control/state-feedback";
export type { StateFeedbackOptions } from "./control/state-feedback";
export { kalmanFilter, type KalmanFilter, type KalmanModel, type KalmanOptions } from "./control/kalman";
export { inverseKinematics, type IkSolver, type IkSolution } from "./control/inverse-kinematics";

// # Rangers
export * from "./core/ranger";

// # Vectors
export { vec, type Vec } from "./math/vec";

// # Angles
export { ang, type Ang } from "./math/ang";
export { bearing, elevation, heading } from "./math/aim";

// # Quaternions
export { quat, qRotation, rotationVector, slerp, type Quat } from "./math/quat";

// # Numbers and units
export { clamp, angnorm, toRad, toDeg } from "./math/scalar";
export { toUnit, fromUnit, convertUnit, type Unit, type LengthUnit } from "./math/units";

// # Quotas
export * from "./core/quota";
