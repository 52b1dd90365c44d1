/** Turns the entities of Sandbox and Wiremod into parts. Each part is mounted on its entity's own body. */
import { ORIGIN } from "../../../../engine/math/pose";
import { fromAngles, rotate } from "../../../../engine/math/quat";
import { scale, X, Y, Z, ZERO } from "../../../../engine/math/vec3";
import { isValidSetting } from "../../../scene/device-types";
import { quote } from "../../../text/suggestions";
import { rounded, type SceneValue } from "../../output/scene-text";
import { type DupeEntity, SEAT_CLASS } from "../contraption/entities";
import type { SavedTable } from "../format/saved-table";
import { reachOf } from "../models/convex";
import { DECIMALS, directionKey } from "./bodies";
import { addConstants } from "./constants";
import type { KeyBindings } from "./keys";
import type { Entry, SceneBuilder, Terminal } from "./scene-builder";

/** A model's bounds reach this many units past its hull, as the `ThrustOffset` in dupes shows. */
const BOUNDS_MARGIN = 0.25;
const GAIN_PER_UNIT = 50;

/** Builds the part of one entity. */
class PartWriter {
  constructor(
    readonly entity: DupeEntity,
    readonly scene: SceneBuilder,
    readonly keys: KeyBindings,
  ) {}

  add(type: string, settings: Entry = {}, mount: Entry = {}): Terminal | undefined {
    const { entity, scene } = this;
    const part = scene.addDevice("parts", entity.name, entity.place, { type, on: entity.body, ...mount }, settings);
    scene.attach(entity, part);
    return part;
  }

  /** Reads settings. Each item is a setting's name, followed by `=` and the saved key if that differs. */
  numbers(list: string): Entry {
    return this.#read(list, (key) => this.entity.saved.number(key));
  }

  flags(list: string): Entry {
    return this.#read(list, (key) => this.entity.saved.flag(key));
  }

  /** The name of the first seat among the linked entities. */
  seat(ids: readonly (number | undefined)[]): string | undefined {
    const seats = ids.map((id) => this.scene.entity(id)).filter((entity) => entity?.className === SEAT_CLASS);
    if (new Set(seats).size > 1) this.drop("Only the first of the linked seats stays linked.");
    return seats[0]?.name;
  }

  bind(part: Terminal | undefined, input: string, savedKeys: string[], toggle?: boolean): void {
    const { saved, place } = this.entity;
    this.keys.bind(
      part,
      input,
      place,
      savedKeys.map((key) => saved.number(key)),
      toggle,
    );
  }

  drop(cause: string): void {
    this.scene.output.report.drop(this.entity.place, cause);
  }

  #read(list: string, read: (key: string) => SceneValue | undefined): Entry {
    const pairs = list.split(" ").map((item) => item.split("="));
    return Object.fromEntries(pairs.map(([setting, key = setting]) => [setting, read(key)]));
  }
}

export const numbersIn = (list: SavedTable): (number | undefined)[] => list.indices().map((i) => list.number(i));

/** A thruster's force is proportional to the height of its model's bounds. */
function gainOf({ entity, scene }: PartWriter): number | undefined {
  const { saved, geometry, place } = entity;
  const height = saved.triple("ThrustOffset")?.z;
  if (height !== undefined) return rounded(GAIN_PER_UNIT * height, 2);
  if (!geometry.isStandIn) return rounded(GAIN_PER_UNIT * (reachOf(geometry.shapes, ORIGIN, Z) + BOUNDS_MARGIN), 2);
  scene.output.report.guess(place, "A thruster's force depends on its model's height, so the default gain is used.");
  return undefined;
}

const thrustSettings = (writer: PartWriter): Entry => ({
  ...writer.numbers("force min=force_min max=force_max"),
  ...writer.flags("reversible=bidir inAir=owater inWater=uwater"),
});

function addHoverball(writer: PartWriter, startOn: boolean | undefined): Terminal | undefined {
  const { body, modifiers } = writer.entity;
  const settings = {
    ...writer.numbers("speed resistance strength"),
    startOn,
    mass: modifiers.table("mass").number("Mass"),
  };
  // A ball on the world floats freely, and the dupe's own constraints hold it.
  return writer.add("wireHoverball", settings, { on: undefined, body });
}

function addButton(writer: PartWriter): void {
  writer.add("wireButton", { ...writer.flags("toggle"), ...writer.numbers("valueOn=value_on valueOff=value_off") });
}

function addPod(writer: PartWriter): void {
  writer.add("podController", { seat: writer.seat([writer.entity.wireInfo.number("pod")]) });
}

function addCamera(writer: PartWriter): void {
  const { saved, wireInfo } = writer.entity;
  if (saved.flag("FreeMove")) writer.drop("A camera's free movement is not supported.");
  writer.add("cameraController", {
    seat: writer.seat([wireInfo.number("pod"), ...numbersIn(wireInfo.table("Vehicles"))]),
    ...writer.flags(
      "parentLocal=ParentLocal autoMove=AutoMove localMove=LocalMove allowZoom=AllowZoom autoUnclip=AutoUnclip",
    ),
    ...writer.flags("unclipIgnoresWater=AutoUnclip_IgnoreWater drawPlayer=DrawPlayer drawParent=DrawParent"),
  });
}

/** The picture covers the largest square on the front of a monitor, or on the top of any other model. */
function addScreen(writer: PartWriter): void {
  const { geometry, model, place } = writer.entity;
  const [normal, ...sides] = /monitor|\btv|_tv/.test(model) ? [X, Y, Z] : [Z, X, Y];
  const [front, ...reaches] = [normal, ...sides].map((axis) => reachOf(geometry.shapes, ORIGIN, axis));
  const side = rounded(
    Math.min(...sides.map((axis, i) => reaches[i] + reachOf(geometry.shapes, ORIGIN, scale(axis, -1)))),
    DECIMALS,
  );
  const { x, y, z } = scale(normal, rounded(front + 0.05, DECIMALS));
  writer.scene.output.report.guess(place, "The picture's size and place on the screen's body are estimates.");
  writer.add("screen", { size: [side, side] }, { at: [x + 0, y + 0, z + 0], direction: directionKey(normal) });
}

function addHud(writer: PartWriter): void {
  const { wireInfo } = writer.entity;
  const seat = writer.seat([wireInfo.number("egp_hud_vehicle"), ...numbersIn(wireInfo.table("egp_hud_vehicles"))]);
  writer.add("screen", { hud: true, seat });
}

function addGate(writer: PartWriter): void {
  const action = writer.entity.saved.text("action");
  if (isValidSetting("parts", "gate", "action", action)) writer.add("gate", { action });
  else writer.drop(`The gate's action ${quote(writer.scene.identities.screen(action) ?? "…")} is not supported.`);
}

function addForcer(writer: PartWriter): void {
  const { saved, wireInfo } = writer.entity;
  writer.add("wireForcer", {
    multiplier: wireInfo.number("ForceMul") ?? saved.number("ForceMul") ?? saved.number("Force"),
    length: saved.number("Length") ?? saved.table("DT").number("BeamLength"),
    reaction: wireInfo.flag("Reaction") ?? saved.flag("Reaction"),
  });
}

function addTargetFinder(writer: PartWriter): void {
  const { saved } = writer.entity;
  if (
    ["npcs", "beacons", "rpgs", "colorcheck"].some((key) => saved.flag(key)) ||
    ["propmodel", "playername", "steamname", "entity"].some((key) => saved.byteString(key))
  )
    writer.drop("A target finder's NPCs, beacons, rockets, and filters by name, class or colour are left out.");
  writer.add("wireTargetFinder", {
    ...writer.numbers("range minRange=minrange maxTargets=maxtargets maxBogeys=maxbogeys"),
    ...writer.flags("props players hoverballs thrusters vehicles ignoreOwner=notargetowner ignoreOwned=notownersstuff"),
  });
}

function addKeyInput(writer: PartWriter): void {
  const { saved, place } = writer.entity;
  const key = writer.keys.nameOf(saved.number("keygroup"), place);
  const settings = { ...writer.flags("toggle"), ...writer.numbers("valueOn=value_on valueOff=value_off") };
  writer.add(key ? "keyboard" : "button", { key, ...settings });
}

function addExplosive(writer: PartWriter): void {
  writer.drop("An explosive keeps only its damage, radius and delay. Any nonzero input detonates it.");
  writer.add("explosive", writer.numbers("damage radius delay=delaytime"));
}

/** Adds a joint between two linked entities. The number 0 is the world. */
function addLinkedJoint(
  { entity, scene }: PartWriter,
  link: SavedTable,
  mount: Entry & { type: string },
): Terminal | undefined {
  const [a, b] = ["Ent1", "Ent2"].flatMap((key) => scene.entity(link.number(key)) ?? []);
  if (!a || a === b || (!b && link.number("Ent1") !== 0 && link.number("Ent2") !== 0)) {
    scene.output.report.drop(entity.place, "One of the linked entities is not in the dupe.");
    return undefined;
  }
  const name = scene.terminals.has(entity) ? scene.output.names.claim(entity.name, "joint") : entity.name;
  const joint = scene.addDevice("joints", name, entity.place, { ...mount, a: a.body, b: b?.body });
  scene.attach(entity, joint);
  return joint;
}

function addClutches(writer: PartWriter): void {
  const pairs = writer.entity.wireInfo.table("constrained_pairs");
  for (const key of pairs.keys()) addLinkedJoint(writer, pairs.table(key), { type: "clutch", collide: true });
}

function addLatch(writer: PartWriter): void {
  const { wireInfo } = writer.entity;
  writer.drop("A latch becomes a weld in its saved state. Set the weld's `broken` signal in place of its inputs.");
  addLinkedJoint(writer, wireInfo, { type: "weld", broken: wireInfo.flag("Activate") ? undefined : true });
}

const CONVERTERS = new Map<string, (writer: PartWriter, saved: SavedTable) => unknown>(
  Object.entries({
    gmod_thruster: (writer, saved) => {
      const part = writer.add(
        "thruster",
        { ...writer.numbers("force"), gain: gainOf(writer) },
        { direction: [0, 0, -1] },
      );
      writer.bind(part, "A", ["key", "key_bck"], saved.flag("toggle") ?? saved.flag("Toggle"));
    },
    gmod_hoverball: (writer, saved) => {
      if (saved.number("key_o")) writer.drop("A hoverball's on and off key is left out. Set its input `On`.");
      writer.bind(addHoverball(writer, saved.table("DT").flag("Enabled")), "ZVelocity", ["key_u", "key_d"]);
    },
    gmod_wire_thruster: (writer) => writer.add("wireThruster", { ...thrustSettings(writer), gain: gainOf(writer) }),
    gmod_wire_vectorthruster: (writer, saved) =>
      writer.add("wireVectorThruster", {
        ...thrustSettings(writer),
        ...writer.flags("angleInputs=angleinputs lengthIsMul=lengthismul"),
        frame: ["local", "world", "localXY"][saved.number("mode") ?? 0] ?? "",
      }),
    gmod_wire_hoverball: (writer, saved) =>
      addHoverball(writer, writer.entity.wireInfo.flag("OnState") ?? saved.flag("starton")),
    gmod_wire_forcer: addForcer,
    gmod_wire_turret: (writer) =>
      writer.add("wireTurret", writer.numbers("delay damage force numBullets=numbullets spread"), {
        direction: [1, 0, 0],
      }),
    gmod_wire_ranger: (writer, saved) =>
      writer.add("wireRanger", {
        ...writer.numbers("length=range"),
        ...writer.flags("zeroOnMiss=default_zero ignoreWorld=ignore_world hitWater=trace_water"),
        period: saved.flag("hires") ? 0 : undefined,
      }),
    gmod_wire_gyroscope: (writer) => writer.add("wireGyroscope", writer.flags("signed=out180")),
    gmod_wire_speedometer: (writer) => writer.add("wireSpeedometer"),
    gmod_wire_gps: (writer) => writer.add("wireGps"),
    gmod_wire_target_finder: addTargetFinder,
    gmod_wire_button: addButton,
    gmod_wire_dynamic_button: addButton,
    gmod_wire_input: addKeyInput,
    gmod_wire_value: ({ entity, scene }) => scene.attach(entity, addConstants(entity, scene)),
    gmod_wire_gate: addGate,
    gmod_wire_pod: addPod,
    gmod_wire_adv_pod: addPod,
    gmod_wire_cameracontroller: addCamera,
    gmod_wire_egp: addScreen,
    gmod_wire_egp_emitter: addScreen,
    gmod_wire_egp_hud: addHud,
    gmod_wire_explosive: addExplosive,
    gmod_wire_simple_explosive: addExplosive,
    gmod_wire_clutch: addClutches,
    gmod_wire_latch: addLatch,
  } satisfies Record<string, (writer: PartWriter, saved: SavedTable) => unknown>),
);

export const isPartClass = (className: string): boolean => CONVERTERS.has(className);

/** The Fin tool's entity faces along the wing's normal. */
function addFin({ modifiers, name, body, place }: DupeEntity, scene: SceneBuilder): void {
  const saved = modifiers.table("fin2");
  if (!saved.exists) return;
  if (saved.flag("wind")) scene.output.report.drop(place, "A fin's random wind is left out.");
  const lift = /^lift_(normal|bernoulli)$/.exec(saved.byteString("lift") ?? "")?.[1];
  const mount = { type: "fin", on: body, direction: directionKey(rotate(fromAngles(saved.triple("ang") ?? ZERO), X)) };
  const settings = {
    efficiency: saved.number("efficiency"),
    flat: saved.flag("pln"),
    lift,
    thermal: saved.flag("cline"),
  };
  scene.addDevice("parts", scene.output.names.claim(`${name}_fin`, "fin"), place, mount, settings);
}

export function addParts(entity: DupeEntity, scene: SceneBuilder, keys: KeyBindings): void {
  CONVERTERS.get(entity.className)?.(new PartWriter(entity, scene, keys), entity.saved);
  addFin(entity, scene);
}
