export type { CommandLog } from "./command-log";
export { type Command, type CommandKind, isDisturbance, isRejection, type TimedCommand } from "./commands";
export { History, type Schedule } from "./history";
export type { SignalTrace } from "./signal-trace";
export { TrackedFiles } from "./tracked-files";
