import type { Pose } from "../../engine/math/pose";
import { E2Program } from "../e2/program";
import type { FileReader, Language } from "../script/files";
import { ModuleProgram } from "../script/module-program";
import type { Program } from "../script/program";
import type { Quota } from "./quota";

interface Setting {
  readonly file: string;
  readonly language: Language;
  readonly quota: Quota;
  readonly mount?: Pose;
}

export const openProgram = ({ file, language, quota, mount }: Setting, source: string, read: FileReader): Program =>
  language === "e2"
    ? new E2Program(file, source, read, quota.size, mount)
    : new ModuleProgram(file, source, language, read, quota.size);
