import { E2Program } from "../e2/program";
import type { FileReader } from "../script/files";
import { ModuleProgram } from "../script/module-program";
import type { Program } from "../script/program";
import type { ChipSettings } from "./chip-settings";

type Setting = Pick<ChipSettings, "file" | "language" | "quota"> & Partial<ChipSettings>;

export const openProgram = ({ file, language, quota, mount }: Setting, source: string, read: FileReader): Program =>
  language === "e2"
    ? new E2Program(file, source, read, quota.size, mount)
    : new ModuleProgram(file, source, language, read, quota.size);
