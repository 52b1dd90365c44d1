/** Replaces the names that entities and wires refer to with full names. The lookup starts in the entity's own instance. */

import { addsBody, inputSpecsOf } from "../../engine/device/definition";
import { patternMatcher } from "../../engine/queries/name-pattern";
import { JOINT_TYPES, PART_TYPES } from "../../engine/world/catalogue";
import { splitSignal } from "../chip/signals";
import { resolveName, resolvePattern, scopeOf } from "../text/scoped-names";
import { type Entity, type Wire, withKeys } from "./entities";
import type { Overridden } from "./overrides";
import { type JsonObject, keysWhere } from "./schema/annotations";
import { FLAT_KINDS, type FlatKind } from "./schema/kinds";
import { keysOf } from "./schema/scene";

/** The names in a simulation before contents are added to it. */
export interface ExistingNames {
  readonly bodies: readonly { readonly name: string }[];
  /** The names of the hinges and sliders. */
  readonly coordinates: readonly string[];
  /** Whether an entity of any kind, or an instance, has this name. */
  has(name: string): boolean;
}

export const NO_NAMES: ExistingNames = { bodies: [], coordinates: [], has: () => false };

/** An entity, and the scope in which its entry is written. */
export interface Unresolved extends Overridden {
  readonly scope: string;
}

type NameKind = "body" | "joint" | "bodyPattern";

const NAME_KINDS: readonly unknown[] = ["body", "joint", "bodyPattern"];

const referenceKeyCache = new Map<object, [key: string, refers: NameKind][]>();

/** The keys of an entity that name a body, a joint or a pattern for bodies. */
export function referenceKeysOf(kind: FlatKind, { written }: Entity): [key: string, refers: NameKind][] {
  const schemas = keysOf(kind, written.type);
  const keys =
    referenceKeyCache.get(schemas) ??
    keysWhere(schemas, ({ refers }) => NAME_KINDS.includes(refers)).map((key): [string, NameKind] => [
      key,
      schemas[key].meta()?.refers as NameKind,
    ]);
  referenceKeyCache.set(schemas, keys);
  return keys;
}

const isFullName = (name: string, scope: string): boolean => scope === "" && !name.startsWith("/");

/** A name that matches nothing stays as it is written, and a later stage reports it. */
export class NameResolver {
  /** Collected on first use, since contents without instances need no lookup. */
  #cachedNames: Record<"all" | "body" | "joint", Set<string>> | undefined;
  readonly #patternMatches = new Map<string, boolean>();

  constructor(
    private readonly entities: Readonly<Record<FlatKind, readonly Unresolved[]>>,
    private readonly existing: ExistingNames,
  ) {}

  /** Throws `SceneError` if a pattern becomes too long. */
  resolveEntity(kind: FlatKind, { entity, scope, overrides }: Unresolved): Entity {
    const scopeFor = (key: string): string => overrides?.get(key)?.scope ?? scope;
    const changes: Record<string, string> = {};
    for (const [key, refers] of referenceKeysOf(kind, entity)) {
      const name = entity.written[key] as string | undefined;
      if (name === undefined) continue;
      const fullName = this.#resolve(refers, name, scopeFor(key));
      if (fullName !== name) changes[key] = fullName;
    }
    const resolved = withKeys(kind, entity, changes);
    if (kind === "bodies" || kind === "joints") return resolved;
    // Only the script knows whether an input holds a body or a text, so both readings are kept.
    const bodyInputs = Object.entries((entity.written.inputs ?? {}) as JsonObject).flatMap(([key, value]) => {
      const mayBeBody =
        kind === "chips" ||
        inputSpecsOf(PART_TYPES[entity.written.type as string], entity.entry as object)[key]?.type === "body";
      const fullName =
        mayBeBody && typeof value === "string" ? this.#resolve("body", value, scopeFor(`inputs.${key}`)) : value;
      return fullName === value ? [] : [[key, fullName as string] as const];
    });
    return bodyInputs.length ? { ...resolved, bodyInputs: Object.fromEntries(bodyInputs) } : resolved;
  }

  /** An unknown name is taken to be in the wire's own scope, where a chip may spawn a body of that name. */
  resolveWire({ input, source, location }: Wire, scope: string): Wire {
    const resolve = (signal: string): string => {
      if (isFullName(signal, scope)) return signal;
      const [owner] = splitSignal(signal);
      const found = resolveName(owner, scope, (name) => this.#names.all.has(name) || this.existing.has(name));
      return (found ?? (owner.startsWith("/") ? owner.slice(1) : scope + owner)) + signal.slice(owner.length);
    };
    return { input: resolve(input), source: resolve(source), location };
  }

  get #names(): Record<"all" | "body" | "joint", Set<string>> {
    if (this.#cachedNames) return this.#cachedNames;
    const { bodies, coordinates } = this.existing;
    const names = {
      all: new Set(["world"]),
      body: new Set(bodies.map(({ name }) => name)),
      joint: new Set(coordinates),
    };
    for (const kind of FLAT_KINDS) {
      for (const { entity } of this.entities[kind]) {
        const { name, written } = entity;
        const type = (kind === "joints" ? JOINT_TYPES : PART_TYPES)[written.type as string];
        names.all.add(name);
        if (kind === "bodies" || (type && addsBody(type, written))) names.body.add(name);
        if (type?.coordinate) names.joint.add(name);
      }
    }
    this.#cachedNames = names;
    return names;
  }

  #resolve(refers: NameKind, name: string, scope: string): string {
    if (isFullName(name, scope)) return name;
    if (refers === "bodyPattern") return resolvePattern(name, scope, (pattern) => this.#matchesAny(pattern));
    return resolveName(name, scope, (fullName) => this.#names[refers].has(fullName)) ?? name;
  }

  #matchesAny(pattern: string): boolean {
    const matches = this.#patternMatches.get(pattern) ?? [...this.#names.body].some(patternMatcher(pattern));
    this.#patternMatches.set(pattern, matches);
    return matches;
  }
}

/**
 * A part can be mounted only on the body of an earlier part. An author cannot order the parts of different instances,
 * so this moves each part after a carrier that is in another scope.
 */
export function carriersFirst<Part extends Entity<{ on: string }>>(parts: readonly Part[]): Part[] {
  const unplaced = new Set(parts.map(({ name }) => name));
  const seen = new Set<string>();
  const waiting = new Map<string, Part[]>();
  const ordered: Part[] = [];
  for (const part of parts) {
    const { on } = part.entry;
    const mustWait = unplaced.has(on) && (seen.has(on) || scopeOf(on) !== scopeOf(part.name));
    seen.add(part.name);
    if (mustWait) {
      if (!waiting.get(on)?.push(part)) waiting.set(on, [part]);
      continue;
    }
    for (let i = ordered.push(part) - 1; i < ordered.length; i++) {
      const { name } = ordered[i];
      unplaced.delete(name);
      for (const carried of waiting.get(name) ?? []) ordered.push(carried);
      waiting.delete(name);
    }
  }
  // Parts that wait for each other are left for the check stage to report.
  return [...ordered, ...[...waiting.values()].flat()];
}
