/** Puts a scene's contents into a running scene. */

import type { BodyState } from "../../../engine/body/body";
import { GeometryBudget } from "../../../engine/geometry/budget";
import { NO_BODY } from "../../../engine/math/ports";
import { shortestArc } from "../../../engine/math/quat";
import { Z } from "../../../engine/math/vec3";
import { PART_TYPES } from "../../../engine/world/catalogue";
import { Chip } from "../../chip/chip";
import { DEFAULT_QUOTA } from "../../chip/quota";
import type { ChipSettings } from "../../chip/settings";
import { warnOfClamps } from "../../scene/clamps";
import { MAX_COUNTS, parseContents, tooMany } from "../../scene/parse";
import { expandRagdoll } from "../../scene/ragdoll";
import { type Blame, resolveBody } from "../../scene/resolve/body";
import { materialNamed } from "../../scene/resolve/materials";
import { ShapeFactory } from "../../scene/resolve/shapes";
import type { ChipEntry } from "../../scene/schema/chip";
import type { Contents } from "../../scene/schema/scene";
import { InputError } from "../../text/errors";
import { type FileReader, joinPath, languageOf, MAX_SCRIPT_BYTES, readFile, utf8Length } from "../../text/files";
import type { JsonDocument } from "../../text/json-document";
import { suggest } from "../../text/suggestions";
import type { LiveScene } from "../live-scene";
import { addJoint, addPart, bodyOrWorld } from "./devices";

/** The same contents, with each ragdoll as its bodies and joints. */
function withBones(live: LiveScene, contents: Contents, document: JsonDocument): Contents {
  const [bodies, joints] = [{ ...contents.bodies }, { ...contents.joints }];
  const taken = (name: string): boolean =>
    live.has(name) || [bodies, joints, contents.parts, contents.chips].some((kind) => Object.hasOwn(kind, name));
  for (const [name, entry] of Object.entries(contents.ragdolls)) {
    document.withLocation(["ragdolls", name, "material"], () =>
      materialNamed(live.world.settings.materials, entry.material),
    );
    const own = expandRagdoll(name, entry);
    const clash = [...own.bodies, ...own.joints].find(([part]) => taken(part));
    if (clash) document.fail(["ragdolls", name], `Something else has the name of its "${clash[0]}".`, "key");
    Object.assign(bodies, Object.fromEntries(own.bodies));
    Object.assign(joints, Object.fromEntries(own.joints));
  }
  return { ...contents, bodies, joints };
}

function planBodies({ world }: LiveScene, contents: Contents, document: JsonDocument, read: FileReader): BodyState[] {
  const [maker, budget] = [new ShapeFactory(read), new GeometryBudget()];
  for (const { settings } of world.bodies()) budget.add(settings.shape);
  return Object.entries(contents.bodies).map(([name, entry]) => {
    const at: Blame = (path, work) =>
      document.withLocation(["bodies", name, ...path], work, path.length ? "value" : "key");
    const plan = at([], () => resolveBody(name, entry, world.settings.materials, maker, at));
    const excess = budget.add(plan.settings.shape);
    if (excess) document.fail(["bodies", name], excess, "key");
    return plan;
  });
}

function checkNames(live: LiveScene, contents: Contents, document: JsonDocument): void {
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
    if (total > MAX_COUNTS[kind]) document.fail([kind], tooMany(kind, total), "key");
    for (const name of names) {
      if (name === "world") document.fail([kind, name], 'The name "world" is reserved.', "key");
      if (seen.has(name) || live.has(name)) document.fail([kind, name], "Something else has this name.", "key");
      seen.add(name);
    }
  }
}

function scriptOf(
  name: string,
  { script, source }: ChipEntry,
  document: JsonDocument,
  read: FileReader,
): [string, string] {
  if ((script === undefined) === (source === undefined)) {
    document.fail(["chips", name], 'A chip needs either "script" or "source".', "key");
  }
  return document.withLocation(["chips", name, script === undefined ? "source" : "script"], () => {
    const file = script === undefined ? `<${name}>` : joinPath(script);
    if (!file) throw new InputError("A script must be in the scene's folder or below it.");
    const text = source ?? readFile(file, read);
    if (utf8Length(text) > MAX_SCRIPT_BYTES) throw new InputError("The script is larger than the limit of 1 MB.");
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
    mount: { pos: entry.at, rot: shortestArc(Z, entry.direction) },
    owner: entry.owner ?? carrier?.settings.owner ?? "",
    quota: { ...DEFAULT_QUOTA, ...Object.fromEntries(quotas.filter(([, value]) => value !== undefined)) },
    disabled: new Set([...live.rules.disable, ...entry.disable]),
  };
}

/** Only a chip that has loaded can say whether the scene's values for it are right. */
function checkGiven(live: LiveScene, chip: Chip, entry: ChipEntry, document: JsonDocument): void {
  for (const kind of ["inputs", "params"] as const) {
    for (const [key, value] of Object.entries(entry[kind])) {
      const path = ["chips", chip.name, kind, key];
      const { params } = chip.ports;
      if (chip.hasLoaded && kind === "params" && !params.has(key))
        document.fail(path, `The script has no such param. ${suggest(key, params.keys(), { listAll: true })}`, "key");
      document.withLocation(path, () => live.signals.prepareSet(`${chip.name}.${key}`, value), "key");
    }
  }
}

function setDeviceInputs(live: LiveScene, contents: Contents, document: JsonDocument): void {
  for (const kind of ["parts", "joints"] as const) {
    for (const [name, { inputs }] of Object.entries(contents[kind])) {
      for (const [key, value] of Object.entries(inputs)) {
        const path = [kind, name, "inputs", key];
        const known = live.signals.inputsOf(name);
        if (!known.includes(key.split(".")[0]))
          document.fail(path, `There is no such input. ${suggest(key, known, { listAll: true })}`, "key");
        document.withLocation(path, () => live.signals.prepareSet(`${name}.${key}`, value)());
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
  given: Contents,
  document: JsonDocument,
  read: FileReader,
  beforeLoad?: () => void,
): void {
  const contents = withBones(live, given, document);
  checkNames(live, contents, document);
  const plans = planBodies(live, contents, document, read);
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
  warnOfClamps(given, document, world);

  const chips = Object.entries(contents.chips).map(([name, entry]) => {
    const [file, source] = scriptOf(name, entry, document, read);
    const chip = new Chip(
      live,
      document.withLocation(["chips", name, "on"], () => chipSettings(live, name, file, entry)),
    );
    chip.overrides = new Map(Object.entries({ ...entry.inputs, ...entry.params }));
    live.chips.set(name, chip);
    return { chip, source, entry };
  });
  beforeLoad?.();
  for (const { chip, source, entry } of chips) {
    // An earlier top level may have removed its body.
    if (chip.isStranded) continue;
    chip.load(source, read);
    checkGiven(live, chip, entry, document);
  }
  for (const [input, source] of Object.entries(contents.wires)) {
    document.withLocation(["wires", input], () => live.wires.checkInput(input), "key");
    document.withLocation(["wires", input], () => live.wires.checkSource(input, source));
  }
  live.wires.add(contents.wires);
  live.removeOrphans();
}

/** Adds contents written as in a scene, all or none. Throws `SceneError`. */
export function addContents(live: LiveScene, text: string | object, read: FileReader): void {
  const [contents, document] = parseContents(text);
  const others = [contents.chips, contents.joints, contents.parts, contents.wires];
  const before = others.some((kind) => Object.keys(kind).length) ? live.save() : undefined;
  const dropEvents = live.events.checkpoint();
  const rollBack = (): void => {
    dropEvents();
    if (before) live.load(before);
  };
  const add = (): void => populate(live, contents, document, read);
  try {
    if (!live.functions.dryRun(add).mustRepeat) return;
    rollBack();
    add();
  } catch (error) {
    rollBack();
    throw error;
  }
}
