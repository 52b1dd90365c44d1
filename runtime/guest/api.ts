/**
 * The script API: each value here is a global in every chip. The build derives the editor's types
 * and the reference page from the doc comments of these exports, in this order, under these headings.
 */

// biome-ignore-all assist/source/organizeImports: the order is that of the reference page.

// # Ticks and time
export { onTick, after, every, nextTick, sleep } from "./schedule";
export type { Cancel } from "./handlers";
export { curtime, tickInterval, tickRate, gravity } from "./clock";

// # Bodies
export { body, type Body } from "./body";
export { onCollision, onCollisionEnd, onDamage, type Collision, type Damage, type BodyEvent } from "./events";

// # Players
export { player, type Player, type PlayerKey } from "./player";

// # Contraptions
export { contraption, findByName, findInSphere, type Contraption, type Joint } from "./contraption";
export { spawn, weld, unweld, noCollide, mark, unmark, type SpawnOptions, type MarkOptions } from "./building";

// # Ports, state and the log
export { input, output, type Input, type Output, type PortValue, type PortOf, type PortOptions } from "./ports";
export { param, type ParamOptions } from "./ports";
export { persist } from "./persist";
export { print, console } from "./log";

// # Control
export { pid, gains, type Pid, type PidOptions, type PidInputs, type Gains } from "./control/pid";
export { attitude, type AttitudeController, type AttitudeOptions } from "./control/attitude";
export { lowPass, rateLimiter, type Filter } from "./control/filters";
export { mixer, type Mixer, type Thruster } from "./control/mixer";

// # Rangers
export { ranger, rangerAngle, rangerOffset, type RangerOptions, type RangerResult } from "./ranger";

// # Vectors
export { vec, type Vec } from "./vec";

// # Angles
export { ang, type Ang } from "./ang";
export { bearing, elevation, heading } from "./aim";

// # Quaternions
export { quat, qRotation, rotationVector, slerp, type Quat } from "./quat";

// # Numbers and units
export { clamp, angnorm, toRad, toDeg } from "./scalar";
export { toUnit, fromUnit, convertUnit, type Unit, type LengthUnit } from "./units";

// # Quotas
export { perf, fuelUsed, fuelLeft, memoryLeft } from "./quota";
