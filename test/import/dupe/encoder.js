// Writes AdvDupe2 files and .phy files for the tests and the bench. It shares no code with the readers.
import { compress } from "lzma1";

class Triple {
  constructor(tag, values) {
    Object.assign(this, { tag, values });
  }
}

export const vec = (x = 0, y = 0, z = 0) => new Triple(250, [x, y, z]);
export const ang = (pitch = 0, yaw = 0, roll = 0) => new Triple(249, [pitch, yaw, roll]);

/** An object's keys that are whole numbers become Lua numbers. A `Map` keeps its keys as they are. */
const entriesOf = (table) =>
  table instanceof Map
    ? [...table]
    : Object.entries(table).map(([key, value]) => [/^\d+$/.test(key) ? +key : key, value]);

/** A string has one character for each byte. A table that appears again is written as a reference. */
export function encodeValues(root, revision = 5) {
  const bytes = [];
  const numbers = new Map();
  let lastNumber = 0;
  const put = (items) => {
    for (const byte of items) bytes.push(byte);
  };
  const putAs = (Type, values) => put(new Uint8Array(Type.from(values).buffer));
  function writeString(text) {
    const isShort = revision === 5 ? text.length < 246 : text.length > 0 && text.length < 247;
    bytes.push(isShort ? text.length : 248);
    if (!isShort && revision === 5) putAs(Uint32Array, [text.length]);
    put(Buffer.from(text, "latin1"));
    if (!isShort && revision < 5) bytes.push(0);
  }
  function writeTable(table) {
    if (numbers.has(table)) {
      bytes.push(247);
      putAs(Int16Array, [numbers.get(table)]);
      if (revision < 5) lastNumber++;
      return;
    }
    numbers.set(table, ++lastNumber);
    bytes.push(Array.isArray(table) ? 254 : 255);
    const items = Array.isArray(table)
      ? table
      : entriesOf(table)
          .filter(([, value]) => value !== undefined)
          .flat();
    for (const item of items) write(item);
    bytes.push(revision === 5 ? 246 : 0);
  }
  function write(value) {
    if (typeof value === "string") writeString(value);
    else if (typeof value === "boolean") bytes.push(value ? 253 : 252);
    else if (typeof value === "number" || value instanceof Triple) {
      bytes.push(value.tag ?? 251);
      putAs(Float64Array, value.values ?? [value]);
    } else writeTable(value);
  }
  write(root);
  return Uint8Array.from(bytes);
}

/** An LZMA stream from an independent encoder. */
export const packed = (body) => compress(body, 1);

export function fileOf(stream, { revision = 5, name = "Example Builder", check = "\r\n\t\n" } = {}) {
  const info = Object.entries({ name, date: "1 January 2020", size: stream.length, check }).flat().join("\x01");
  return Uint8Array.from(
    Buffer.concat([Buffer.from(`AD2F${String.fromCharCode(revision)}\n${info}\x01\x02\n`, "latin1"), stream]),
  );
}

export const encodeDupe = (root, options = {}) =>
  fileOf((options.pack ?? packed)(encodeValues(root, options.revision)), options);

/** The file as a text-mode transfer to Windows leaves it. */
export const withCrLf = (bytes) =>
  Buffer.from(Buffer.from(bytes).toString("latin1").replaceAll("\n", "\r\n"), "latin1");

export const CUBE = "models/sprops/cuboids/height12/size_1/cube_12x12x12.mdl";

/** A saved entity. `frozen`, `parent`, `mass`, `wires` and `links` are written where the game keeps them. */
export function entity({ at = [0, 0, 0], angles = [], frozen, parent, mass, wires, links, mods, ...saved } = {}) {
  const Wires = wires && new Map(Object.entries(wires).map(([input, [Src, SrcId]]) => [input, { Src, SrcId }]));
  return {
    Class: "prop_physics",
    Model: CUBE,
    PhysicsObjects: { 0: { Pos: vec(...at), Angle: ang(...angles), Frozen: frozen ? undefined : true } },
    BuildDupeInfo: { DupeParentID: parent },
    EntityMods: { mass: mass && { Mass: mass }, WireDupeInfo: (wires ?? links) && { Wires, ...links }, ...mods },
    ...saved,
  };
}

export const wireEntity = (kind, saved) => entity({ Class: `gmod_wire_${kind}`, CollisionGroup: 20, ...saved });

export const chip = (source, saved) =>
  wireEntity("expression2", {
    _original: Buffer.from(source).toString("latin1").replaceAll('"', "\xa3").replaceAll("\n", "\x80"),
    ...saved,
  });

/** A saved constraint. The entity 0 is the world, and `from` and `to` are the two anchors. */
export function constraint(Type, a, b, { from = [], to = [], ...saved } = {}) {
  const end = (Index, point) =>
    Index !== undefined && { Index, Bone: 0, World: Index === 0 || undefined, LPos: vec(...point) };
  return { Type, Entity: [end(a, from), end(b, to)].filter(Boolean), ...saved };
}

export const dupe = (Entities, Constraints = [], height = 100) => ({
  HeadEnt: { Index: 1, Pos: vec(5000, -3000, 700), Z: height },
  Entities,
  Constraints,
});

/** A .phy file whose pieces are lists of points in units. Its tree is a chain, with a leaf as each first child. */
export function encodePhy(pieces, { mass = 24, surface = "plastic" } = {}) {
  const bytes = Buffer.alloc(96 + pieces.reduce((sum, points) => sum + 16 + 32 * points.length + 56, 0));
  let at = 96;
  const starts = pieces.map((points) => {
    const start = at;
    bytes.writeInt32LE(16 + 16 * points.length, start);
    bytes.writeInt16LE(points.length, start + 12);
    for (const [i, [x, y, z]] of points.entries()) {
      for (const corner of [0, 1, 2])
        bytes.writeUInt16LE((i + corner) % points.length, start + 20 + 16 * i + 4 * corner);
      for (const [k, value] of [x, -z, y].entries())
        bytes.writeFloatLE(value * 0.0254, start + 16 + 16 * (points.length + i) + 4 * k);
    }
    at += 16 + 32 * points.length;
    return start;
  });
  bytes.writeInt32LE(at - 48, 80);
  for (const [i, start] of starts.entries()) {
    if (i < starts.length - 1) {
      bytes.writeInt32LE(56, at);
      at += 28;
    }
    bytes.writeInt32LE(start - at, at + 4);
    at += 28;
  }
  for (const [offset, value] of [
    [0, 16],
    [8, 1],
    [16, bytes.length - 20],
  ])
    bytes.writeInt32LE(value, offset);
  return Buffer.concat([bytes, Buffer.from(`solid {\n"mass" "${mass}"\n"surfaceprop" "${surface}"\n}\n\0`)]);
}

/** A car with 20 entities, whose numbers start after `base`. Its chip drives two wheels while W is down. */
export function car(base = 0, y = 0) {
  const id = (number) => base + number;
  const on = (x, side, z, saved) => ({ at: [x, y + side, z], ...saved });
  const Entities = {
    [id(1)]: entity(on(0, 0, 0, { Model: "models/sprops/rectangles/size_4/rect_36x72x3.mdl", mass: 200 })),
    [id(2)]: entity(on(0, 0, 6, { Class: "prop_vehicle_prisoner_pod", angles: [0, -90, 0], parent: id(1) })),
    [id(3)]: wireEntity("pod", on(20, 0, 3, { parent: id(1), links: { pod: id(2) } })),
    [id(4)]: chip(
      "@name Pilot\n@inputs W S\n@outputs Go\n@persist Gear\nGo = (W - S) * Gear",
      on(26, 0, 3, { _name: "Pilot", _vars: { Gear: 1 }, wires: { W: [id(3), "W"], S: [id(3), "S"] } }),
    ),
  };
  const Constraints = [constraint("Weld", id(4), id(1))];
  for (const [i, [x, side]] of [
    [30, 26],
    [30, -26],
    [-30, 26],
    [-30, -26],
  ].entries()) {
    const mods = { MakeSphericalCollisions: { enabled: true, radius: 12, mass: 30 } };
    const wheel = on(x, side, 0, {
      mods,
      fwd: 1,
      bck: -1,
      stop: 0,
      BaseTorque: 3000,
      wires: { "A: Go": [id(4), "Go"] },
    });
    Entities[id(5 + i)] = wireEntity("wheel", wheel);
    const axle = { to: [x, side, 0], LocalAxis: vec(0, 1, 0), torque: 3000, friction: 0, nocollide: 1, direction: 1 };
    Constraints.push(constraint("Motor", id(5 + i), id(1), axle));
  }
  for (let i = 9; i <= 20; i++)
    Entities[id(i)] = entity(on(i * 4 - 60, 12, 8, { parent: id(1), angles: [0, i * 7, 0] }));
  return { Entities, Constraints };
}
