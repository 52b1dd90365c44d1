import type { Fault } from "../../sandbox/fault";
import type { Language } from "../../text/files";
import type { Chip } from "../chip";
import type { LogLine } from "../log";
import type { Quota } from "../quota";

const LOG_LINES = 200;

/** One chip's script and state. A view is plain JSON, so a worker or a server can send it to a page. */
export interface ChipView {
  readonly language: Language;
  /** The script's path. A script that is given as `source` has the path `<chip>`. */
  readonly file: string;
  readonly source: string;
  /** The text of each file that the script imports or includes, by path. */
  readonly imports: Readonly<Record<string, string>>;
  readonly paused: boolean;
  /** Present while the chip is halted. */
  readonly fault?: Fault;
  /** The newest 200 lines, oldest first. */
  readonly log: readonly LogLine[];
  /** The fuel of the last run. */
  readonly fuel: number;
  /** The memory in use, in bytes. */
  readonly memory: number;
  readonly quota: Quota;
}

export function viewChip(chip: Chip | undefined): ChipView | undefined {
  if (!chip) return undefined;
  const { settings, program, fault, log, usage } = chip;
  return {
    language: settings.language,
    file: program.entry,
    source: program.sources.get(program.entry) as string,
    imports: Object.fromEntries([...program.sources].filter(([path]) => path !== program.entry)),
    paused: chip.isPaused,
    ...(fault && { fault }),
    log: log.lines.slice(-LOG_LINES).map((line) => ({ ...line })),
    fuel: usage.fuel,
    memory: usage.memory,
    quota: { ...settings.quota },
  };
}
