import { countOf } from "../../editor/project/name-list";
import type { Report, Simulation } from "../../runtime/index";
import { describeFault, indent } from "../terminal/output";

const MAX_ROWS = 8;
const LOG_TAIL = 10;

const RESUMED_NOTES = {
  exact: "bit for bit",
  portable: "with the chips restarted as after a hot reload; a bit-for-bit resume needs --trusted and the same build",
};

interface SummaryOptions {
  readonly withLogs?: boolean;
  /** In milliseconds, since `firstTick`. */
  readonly physicsTime?: number;
  readonly firstTick?: number;
  readonly resumed?: Simulation["resumed"];
}

const formatValue = (value: number | string): string =>
  typeof value === "string" ? JSON.stringify(value) : String(Number(value.toFixed(3)));

/** Formats the signals of each body and chip, with the three components of a vector joined. */
function groupSignals(signals: Report["signals"]): Map<string, Map<string, string>> {
  const parts = new Map<string, Map<string, string[]>>();
  for (const [name, value] of Object.entries(signals)) {
    const [owner, key, part] = name.split(".");
    const quantities = parts.get(owner) ?? new Map<string, string[]>();
    const quantity = key === "quota" ? `${key}.${part}` : key;
    parts.set(owner, quantities.set(quantity, [...(quantities.get(quantity) ?? []), formatValue(value)]));
  }
  const joined = (values: string[]): string => (values.length > 1 ? `(${values.join(", ")})` : values[0]);
  return new Map(
    Array.from(parts, ([owner, quantities]) => [
      owner,
      new Map(Array.from(quantities, ([key, all]) => [key, joined(all)])),
    ]),
  );
}

function truncated(blocks: string[], noun: string): string[] {
  if (blocks.length <= MAX_ROWS) return blocks;
  return [...blocks.slice(0, MAX_ROWS), `… and ${blocks.length - MAX_ROWS} more ${noun}; --json has them all`];
}

export const failuresOf = (report: Report, file: string): string[] =>
  report.expectations.flatMap(({ message, line }) =>
    (message?.split("\n") ?? []).map((text) => `${file}${line ? `:${line}` : ""}: ${text}`),
  );

export const faultsOf = (report: Report, folder: string): string[] =>
  Object.entries(report.chips).flatMap(([name, { fault }]) =>
    fault ? `chip ${name} faulted at ${describeFault(fault, folder)}` : [],
  );

/** Whether a chip faulted, an expectation failed, or a replay ended with another hash than its recording. */
export const hasFailed = (report: Report, isReplay: boolean): boolean =>
  faultsOf(report, ".").length > 0 ||
  failuresOf(report, "").length > 0 ||
  (isReplay && report.warnings.some((warning) => warning.startsWith("The replay")));

function describeExpectations({ expectations }: Report): string[] {
  const counts = (["passed", "failed", "pending"] as const).flatMap((counted) => {
    const n = expectations.filter(({ status }) => status === counted).length;
    return n ? `${n} ${counted === "pending" ? "not reached" : counted}` : [];
  });
  return counts.length ? [`expectations: ${counts.join(", ")}`] : [];
}

/** The default output of `run`. Long lists are truncated to keep it to about one screen. */
export function summarise(
  report: Report,
  file: string,
  folder: string,
  { withLogs = true, physicsTime = 0, firstTick = 0, resumed }: SummaryOptions = {},
): string {
  const groups = groupSignals(report.signals);
  const bodies = [...groups]
    .filter(([, quantities]) => quantities.has("asleep") && !quantities.has("quota.fuel"))
    .map(
      ([name, body]) =>
        `body ${name}: ${["pos", "vel", "angles", "health"]
          .filter((key) => body.has(key))
          .map((key) => `${key} ${body.get(key)}`)
          .join("  ")}`,
    );
  const broken = [...groups]
    .filter(([name, quantities]) => quantities.get("broken") === "1" && !Object.hasOwn(report.chips, name))
    .map(([name]) => `joint ${name}: broken`);
  const destroyed = [...groups]
    .filter(([, quantities]) => quantities.size === 1 && quantities.has("health"))
    .map(([name]) => `body ${name}: destroyed`);
  const chips = Object.entries(report.chips).map(([name, { status, log }]) => {
    const quantities = groups.get(name) as Map<string, string>;
    const kilobytes = Math.round(Number(quantities.get("quota.memory")) / 1024);
    const usage =
      status === "running" ? `, ${quantities.get("quota.fuel")} fuel in the last tick, ${kilobytes} KB` : "";
    const ports = [...quantities]
      .filter(([key]) => !key.startsWith("quota."))
      .map(([key, value]) => `${key} = ${value}`);
    const earlier = log.length > LOG_TAIL ? [`… ${countOf(log.length - LOG_TAIL, "earlier line")}`] : [];
    const lines = withLogs ? [...earlier, ...log.slice(-LOG_TAIL)].map((line) => indent(line, "| ")) : [];
    return [
      `chip ${name}: ${status}${usage}`,
      ...[...truncated(ports, "ports"), ...lines].map((line) => indent(line)),
    ].join("\n");
  });
  return [
    `${file}: ${countOf(report.ticks, "tick")}, ${report.time.toFixed(2)} s, hash ${report.hash}`,
    ...(resumed ? [`resumed at tick ${firstTick}, ${RESUMED_NOTES[resumed]}`] : []),
    `physics: ${report.signals["world.awake"]} awake, ${countOf(Number(report.signals["world.contacts"]), "contact")}, ${(physicsTime / Math.max(1, report.ticks - firstTick)).toFixed(2)} ms a tick`,
    ...truncated(bodies, "bodies"),
    ...truncated(destroyed, "destroyed bodies"),
    ...truncated(broken, "broken joints"),
    ...truncated(chips, "chips"),
    ...truncated(report.warnings, "warnings").map((warning) => `warning: ${warning}`),
    ...describeExpectations(report),
    ...truncated(failuresOf(report, file), "failures"),
    ...truncated(faultsOf(report, folder), "faults"),
  ].join("\n");
}
