import { z } from "zod";
import type { Body } from "../body/body";
import { port } from "../device/definition";
import type { Device } from "../device/device";
import { classOfBody } from "../device/entity-class";
import { colorOf, entityIndex, steamIdOf } from "../device/entity-properties";
import { devicesOf, ownerOfPart } from "../device/graph";
import { bodiesIn, encodeTrace, entitiesPort, tracePort } from "../device/port-json";
import { NO_BODY } from "../math/ports";
import { toAngles } from "../math/quat";
import { addScaled, isZero, normalize, sub, type Vec3, X, ZERO } from "../math/vec3";
import type { Beam } from "../parts/beam";
import { RANGER_INPUTS, RANGER_SETTINGS, skewedDirection } from "../sensors/ranger";
import { defineSensor, GAME_PERIOD } from "../sensors/sensor";
import { castWireBeam } from "./beam";
import { componentValues, withComponents } from "./components";

type Ranger = Device<unknown, unknown>;

/** The game's limit on the beam, in units. */
const MAX_LENGTH = 64_000;

const POS = ["Pos", "Pos X", "Pos Y", "Pos Z"] as const;
const VEL = ["Vel", "Vel X", "Vel Y", "Vel Z"] as const;
const ANG = ["Ang", "Ang Pitch", "Ang Yaw", "Ang Roll"] as const;
const COLOR = ["Col RGB", "Col R", "Col G", "Col B"] as const;
const NORMAL = ["HitNormal", "HitNormal X", "HitNormal Y", "HitNormal Z"] as const;

function directionOf(device: Ranger): Vec3 {
  const target = device.vector("Target");
  if (isZero(target)) return skewedDirection(device);
  const offset = sub(target, device.endA.pos);
  return isZero(offset) ? X : normalize(offset);
}

function cast(device: Device<{ hitWater: boolean }, unknown>): { length: number; direction: Vec3; beam: Beam } {
  const [length, direction] = [device.number("Length", -MAX_LENGTH, MAX_LENGTH), directionOf(device)];
  const options = { hitWater: device.settings.hitWater, ignored: bodiesIn(device, "Ignore") };
  return { length, direction, beam: castWireBeam(device, length, direction, options) };
}

/** The number outputs of a body's first part. The ports of another owner's parts are private. */
function numbersOn(body: Body | undefined, device: Ranger): number[] {
  if (body?.settings.owner !== ownerOfPart(device)) return [];
  const part = devicesOf(body).find((each) => each.setup.kind === "part" && (each.b ?? each.a) === body);
  const outputs = [...(part?.ports.values() ?? [])].filter((each) => each.direction === "output");
  return outputs.flatMap(({ type, value }) => (type === "number" ? (value as number) : []));
}

export const wireRanger = defineSensor({
  summary:
    "Wiremod's ranger. It measures the distance along `direction` to the first surface, even in its own contraption.",
  law: "The beam runs towards `Target` if that is not zero, and otherwise along (Y, −X, 1) in the part's frame. On a miss, `Pos` is zero. Noise is added along the beam, and only to a hit.",
  approximation: "The ranger always has all its outputs. In the game, the tool chooses among them.",
  gamePeriod: GAME_PERIOD,
  settings: {
    ...RANGER_SETTINGS,
    zeroOnMiss: z.boolean().default(true).describe("Makes `Dist` 0 on a miss. Otherwise it is the beam's length."),
    ignoreWorld: z
      .boolean()
      .default(false)
      .describe("Gives the `Dist` and the `Pos` of a miss when the beam hits the ground or water."),
  },
  inputs: {
    X: RANGER_INPUTS.X,
    Y: RANGER_INPUTS.Y,
    SelectValue: port("number", "Chooses the output that `Val` copies, counted from 1."),
    Length: port("number", "The beam's length, up to 64,000 units."),
    Target: port("vector", "A point in the world to aim the beam at. Zero turns aiming off."),
    Ignore: entitiesPort("The bodies that the beam passes through."),
  },
  outputs: {
    Dist: port("number", "The distance to the hit, in units."),
    ...withComponents(POS, port("vector", "The point that the beam hit, in world coordinates.")),
    ...withComponents(VEL, port("vector", "The world velocity of the body that the beam hit, in units/s.")),
    ...withComponents(ANG, port("angle", "The orientation of the body that the beam hit.")),
    ...withComponents(COLOR, port("vector", "The `color` of the body that the beam hit, from 0 to 255, or white.")),
    "Col A": port("number", "The opacity, which is always 255."),
    Val: port("number", "A number output of the first part on the body that the beam hit, if it has the same owner."),
    ValSize: port("number", "The number of outputs that `SelectValue` can choose from."),
    SteamID: port("string", "The made-up Steam ID of the player that the beam hit."),
    UniqueID: port("number", "`EntID` if the beam hit a player, and otherwise 0."),
    EntID: port("number", "The number that E2's `id` gives for the body that the beam hit."),
    Entity: port("body", "The body that the beam hit."),
    ...withComponents(NORMAL, port("vector", "The surface normal at the hit, in world axes.")),
    RangerData: tracePort("The whole trace, without noise."),
  },
  prepare: (device) => device.setInitialInput("Length", device.settings.length),
  showBeam: cast,
  read(device, noise) {
    const { ignoreWorld, zeroOnMiss } = device.settings;
    const { length, direction, beam } = cast(device);
    const { body } = beam;
    const counts = beam.hit && (body !== undefined || !ignoreWorld);
    const Dist = counts ? Math.sign(length) * Math.max(0, noise.number(beam.distance)) : zeroOnMiss ? 0 : length;
    const isPlayer = body && classOfBody(body) === "player";
    const [numbers, selected] = [numbersOn(body, device), device.number("SelectValue")];
    return {
      Dist,
      ...componentValues(POS, counts ? addScaled(beam.from, direction, Dist) : ZERO),
      ...componentValues(VEL, body?.vel ?? ZERO),
      ...componentValues(ANG, body ? toAngles(body.rot) : ZERO),
      ...componentValues(COLOR, colorOf(body)),
      "Col A": 255,
      Val: numbers[selected - 1] ?? 0,
      ValSize: selected <= numbers.length ? numbers.length : 0,
      SteamID: isPlayer ? steamIdOf(body) : "",
      UniqueID: isPlayer ? entityIndex(body) : 0,
      EntID: entityIndex(body),
      Entity: body?.id ?? NO_BODY,
      ...componentValues(NORMAL, beam.normal),
      RangerData: encodeTrace(beam),
    };
  },
});
