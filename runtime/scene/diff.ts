/** How to bring a running world from one text of its scene to another. */
import { parse } from "jsonc-parser";
import type { Files } from "../../editor/project/project";
import type { Command } from "../../editor/worker/commands";
import type { SignalValue } from "../index";
import { ownerOf } from "../inspect/index";

type Entry = Readonly<Record<string, unknown>>;
type Named = Readonly<Record<string, Entry>>;
type Scene = Readonly<Record<string, Named | undefined>>;

export type Plan = { readonly restartFor: string } | { readonly deeds: Command[]; readonly checksChanged: boolean };

const KINDS = ["bodies", "joints", "parts", "chips"] as const;

/** The keys of a body that are signals too. */
const SETTABLE = ["pos", "angles", "vel", "angVelVector", "mass", "frozen"];

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const differing = (a: Entry = {}, b: Entry = {}): string[] =>
  Object.keys({ ...a, ...b }).filter((key) => !same(a[key], b[key]));

/** The signals to set for a change to one thing. Undefined if that is not enough. */
function setsFor(kind: string, name: string, old: Entry, now: Entry): Command[] | undefined {
  const pairs = differing(old, now).flatMap((key): [string, unknown][] => {
    if (key !== "inputs" && key !== "params")
      return [[key, kind === "bodies" && SETTABLE.includes(key) ? now[key] : undefined]];
    return differing(old[key] as Entry, now[key] as Entry).map((port) => [
      port,
      (now[key] as Entry | undefined)?.[port],
    ]);
  });
  if (pairs.some(([, value]) => value === undefined)) return undefined;
  return pairs.map(([key, value]) => ({ do: "set", signal: `${name}.${key}`, value: value as SignalValue as never }));
}

/** `placeOf` gives the keys that put a body where it is now, so that one that is rebuilt stays there. */
export function planEdit(before: string, after: string, files: Files, placeOf: (body: string) => Entry): Plan {
  const [old, now]: Scene[] = [before, after].map((text) => parse(text, [], { allowTrailingComma: true }));
  const worldKeys = differing(old.world, now.world);
  const fixed = [...(worldKeys.some((key) => key !== "wind") ? ["world"] : []), "materials", "ragdolls", "timeline"];
  const unchangeable = fixed.find((key) => !same(old[key], now[key]));
  if (unchangeable) return { restartFor: `"${unchangeable}" changed` };

  const sets: Command[] = worldKeys.map(() => ({
    do: "set",
    signal: "world.wind",
    value: (now.world?.wind ?? [0, 0, 0]) as never,
  }));
  /** What is removed, and what is added; a thing that is in both is rebuilt. */
  const [gone, fresh] = [new Set<string>(), new Set<string>()];
  const moved = new Set<string>();
  for (const kind of KINDS) {
    for (const name of differing(old[kind], now[kind])) {
      const [was, is] = [old[kind]?.[name], now[kind]?.[name]];
      const own = was && is && setsFor(kind, name, was, is);
      if (kind === "bodies" && !same([was?.pos, was?.angles], [is?.pos, is?.angles])) moved.add(name);
      if (own) sets.push(...own);
      if (!own && was) gone.add(name);
      if (!own && is) fresh.add(name);
    }
  }
  // What is on a body goes with it.
  for (const kind of ["parts", "chips"]) {
    for (const [name, { on }] of Object.entries(old[kind] ?? {})) if (gone.has(on as string)) gone.add(name);
    for (const name of Object.keys(now[kind] ?? {})) if (gone.has(name)) fresh.add(name);
  }
  // A joint's points are where its bodies were at the start.
  const disturbed = (name: unknown): boolean => fresh.has(name as string) || moved.has(name as string);
  const joint = Object.entries(now.joints ?? {}).find(([name, { a, b }]) => [name, a, b].some(disturbed));
  if (joint) return { restartFor: `the joint "${joint[0]}" had to be built` };

  const [oldWires, wires] = [old.wires ?? {}, now.wires ?? {}];
  const cut = differing(oldWires, wires).filter((input) => input in oldWires);
  const laid = Object.entries(wires).filter(
    ([input, source]) =>
      !same(oldWires[input], source) || [input, source].some((end) => gone.has(ownerOf(String(end)))),
  );
  const added = (kind: string): Entry =>
    Object.fromEntries(
      Object.entries(now[kind] ?? {})
        .filter(([name]) => fresh.has(name))
        .map(([name, entry]) => [
          name,
          kind === "bodies" && !moved.has(name) && gone.has(name) ? { ...entry, ...placeOf(name) } : entry,
        ]),
    );
  const removals = [
    ...cut,
    ...KINDS.toReversed().flatMap((kind) => Object.keys(old[kind] ?? {}).filter((name) => gone.has(name))),
  ];
  const contents = { ...Object.fromEntries(KINDS.map((kind) => [kind, added(kind)])), wires: Object.fromEntries(laid) };
  return {
    deeds: [
      ...removals.map((name): Command => ({ do: "remove", name })),
      ...(fresh.size + laid.length ? [{ do: "add", contents, files } as const] : []),
      ...sets.filter((deed) => deed.do === "set" && !fresh.has(ownerOf(deed.signal))),
    ],
    checksChanged: ["seconds", "expect", "cost"].some((key) => !same(old[key], now[key])),
  };
}
