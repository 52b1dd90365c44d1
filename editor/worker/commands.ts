export type { Command } from "../../runtime/history/index";
