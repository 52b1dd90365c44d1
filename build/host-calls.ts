/** Gives each host call its id, and derives the guest's stubs from the calls' definitions. */
import { readdirSync, readFileSync } from "node:fs";
import { resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { HostCall, ResultKind } from "../runtime/chip/call";

const RESULT_TYPES: Record<ResultKind, string> = {
  void: "void",
  number: "number",
  string: "string",
  "string?": "string | undefined",
  json: "string",
  "json?": "string | undefined",
};

const isCall = (value: unknown): value is HostCall<unknown> => value instanceof Object && "invoke" in value;

/** Every call in an exported object of calls, from the files under `folders` that use `defineCall`. Sorted by name. */
async function findCalls(folders: readonly string[]): Promise<[name: string, HostCall<unknown>][]> {
  const files = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => folder + sep + path))
    .filter((file) => file.endsWith(".ts") && /\bdefineCall[(<]/.test(readFileSync(file, "utf8")));
  const calls = new Map<string, HostCall<unknown>>();
  for (const file of files) {
    const exported: object[] = Object.values(await import(pathToFileURL(resolve(file)).href));
    for (const [name, call] of exported.flatMap(Object.entries)) {
      if (!isCall(call)) continue;
      if ((calls.get(name) ?? call) !== call) throw new Error(`${file}: another host call is named "${name}".`);
      calls.set(name, call);
    }
  }
  return [...calls].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The source of `runtime/generated/host-calls.ts`. */
export async function hostCallsModule(folders: readonly string[]): Promise<string> {
  const calls = await findCalls(folders);
  const rows = calls.map(([name, { family }]) => `  ${JSON.stringify({ name, family })},\n`);
  const families = new Set(calls.flatMap(([, { family }]) => (family ? JSON.stringify(family) : [])));
  const stubs = calls.map(
    ([name, { stub, returns }]) => `  ${name}(...args: [${stub.join(", ")}]): ${RESULT_TYPES[returns]};\n`,
  );
  return `/** A call's id is its index. */
export const HOST_CALLS: readonly { name: string; family?: ${[...families].join(" | ")} }[] = [\n${rows.join("")}];

export interface HostStubs {\n${stubs.join("")}}\n`;
}
