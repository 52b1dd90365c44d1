/** Puts a scene's contents into a running scene. */

import { PART_TYPES } from "../../engine/catalogue";
import { between } from "../../engine/math/quat";
import { Z } from "../../engine/math/vec3";
import { NO_BODY } from "../../engine/ports";
import type { Document } from "../scene/document";
import { InputError } from "../scene/error";
import { quote, suggest } from "../scene/nearest";
import { MOST, tooMany } from "../scene/parse";
import type { ChipEntry, Contents } from "../scene/schema";
import { materialNamed, planBody } from "../scene/to-engine";
import { type FileReader, joinPath, MAX_SCRIPT_BYTES, sizeInBytes } from "../script/files";
import { languageOf } from "../script/program";
import { addJoint, addPart, bodyOrWorld } from "./build-devices";
import { Chip, type ChipSettings } from "./chip";
import type { LiveScene } from "./live-scene";
import { DEFAULT_QUOTA } from "./quota";

/** Throws `InputError` with the reason if there is no text to be had. */
export function readScript(path: string, read: FileReader): string {
  let source: string | undefined;
  try {
    source = read(path);
  } catch (error) {
    throw new InputError(`Cannot read ${quote(path)}: ${(error as Error).message}.`);
  }
  if (source !== undefined) return source;
  const others = read.list?.(path) ?? [];
  throw new InputError(`There is no file ${quote(path)}.${others.length ? ` ${suggest(path, others)}` : ""}`);
}

function checkNames(live: LiveScene, contents: Contents, document: Document): void {
  const ownBodies = Object.values(contents.parts).filter(({ type }) => PART_TYPES[type].ownBody).length;
  const devices = Array.from(live.world.devices, ({ setup }) => setup.kind);
  const joints = devices.filter((kind) => kind === "joint").length;
  const counts = {
    bodies: live.world.bodyCount + ownBodies,
    chips: live.chips.size,
    joints,
    parts: devices.length - joints,
  };
  const seen = new Set<string>();
  for (const kind of ["bodies", "joints", "parts", "chips"] as const) {
    const names = Object.keys(contents[kind]);
    const total = counts[kind] + names.length;
    if (total > MOST[kind]) document.fail([kind], tooMany(kind, total), "key");
    for (const name of names) {
      if (name === "world") document.fail([kind, name], 'The name "world" is reserved.', "key");
      if (seen.has(name) || live.has(name)) document.fail([kind, name], "Something else has this name.", "key");
      seen.add(name);
    }
  }
}

function scriptOf(name: string, { script, source }: ChipEntry, document: Document, read: FileReader): [string, string] {
  if ((script === undefined) === (source === undefined)) {
    document.fail(["chips", name], 'A chip needs either "script" or "source".', "key");
  }
  return document.at(["chips", name, script === undefined ? "source" : "script"], () => {
    const file = script === undefined ? `<${name}>` : joinPath(script);
    if (!file) throw new InputError("A script must be in the scene's folder or below it.");
    const text = source ?? readScript(file, read);
    if (sizeInBytes(text) > MAX_SCRIPT_BYTES) throw new InputError("The script is larger than the limit of 1 MB.");
    return [file, text];
  });
}

function chipSettings(live: LiveScene, name: string, file: string, entry: ChipEntry): ChipSettings {
  const carrier = bodyOrWorld(live.world, entry.on);
  const quotas = [...Object.entries(live.rules.quota), ...Object.entries(entry.quota)];
  return {
    name,
    file,
    language: entry.language ?? languageOf(file),
    carrierId: carrier?.id ?? NO_BODY,
    mount: { pos: entry.at, rot: between(Z, entry.direction) },
    owner: entry.owner ?? carrier?.settings.owner ?? "",
    quota: { ...DEFAULT_QUOTA, ...Object.fromEntries(quotas.filter(([, value]) => value !== undefined)) },
    disabled: new Set([...live.rules.disable, ...entry.disable]),
  };
}

function setDeviceInputs(live: LiveScene, contents: Contents, document: Document): void {
  for (const kind of ["parts", "joints"] as const) {
    for (const [name, { inputs }] of Object.entries(contents[kind])) {
      for (const [key, value] of Object.entries(inputs)) {
        const path = [kind, name, "inputs", key];
        const known = live.signals.inputsOf(name);
        if (!known.includes(key.split(".")[0]))
          document.fail(path, `There is no such input. ${suggest(key, known, { listAll: true })}`, "key");
        document.at(path, () => live.signals.prepareSet(`${name}.${key}`, value)());
      }
    }
  }
}

/**
 * Adds the contents, and loads the chips in order. `beforeLoad` runs once all is in place and no
 * script has run. Throws `SceneError`; unless there are only bodies, it may by then have added some things.
 */
export function populate(
  live: LiveScene,
  contents: Contents,
  document: Document,
  read: FileReader,
  beforeLoad?: () => void,
): void {
  checkNames(live, contents, document);
  const plans = Object.entries(contents.bodies).map(([name, entry]) => {
    const material = document.at(["bodies", name, "material"], () => materialNamed(entry.material));
    return document.at(["bodies", name], () => planBody(name, entry, material), "key");
  });
  const { world } = live;
  world.edit(
    () => {
      for (const { settings, motion } of plans) world.addBody(settings, motion);
      // Parts go first, since a joint may hold a body that a part brings.
      for (const [name, entry] of Object.entries(contents.parts)) addPart(world, name, entry, document);
      for (const [name, entry] of Object.entries(contents.joints)) addJoint(world, name, entry, document);
      setDeviceInputs(live, contents, document);
    },
    { byHost: true },
  );

  const chips = Object.entries(contents.chips).map(([name, entry]) => {
    const [file, source] = scriptOf(name, entry, document, read);
    const chip = new Chip(
      live,
      document.at(["chips", name, "on"], () => chipSettings(live, name, file, entry)),
    );
    chip.given = new Map(Object.entries(entry.inputs));
    live.chips.set(name, chip);
    return { chip, source, inputs: entry.inputs };
  });
  beforeLoad?.();
  for (const { chip, source, inputs } of chips) {
    // An earlier top level may have removed its body.
    if (chip.isStranded) continue;
    chip.load(source, read);
    for (const [key, value] of Object.entries(inputs)) {
      document.at(
        ["chips", chip.name, "inputs", key],
        () => live.signals.prepareSet(`${chip.name}.${key}`, value),
        "key",
      );
    }
  }
  for (const [input, source] of Object.entries(contents.wires)) {
    document.at(["wires", input], () => live.wires.checkInput(input), "key");
    document.at(["wires", input], () => live.wires.checkSource(input, source));
  }
  live.wires.add(contents.wires);
  live.tidy();
}
