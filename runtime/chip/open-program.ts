import { E2Program } from "../languages/e2/program";
import type { Program } from "../languages/program";
import { ModuleProgram } from "../languages/typescript/module-program";
import type { ApiSchema } from "../protocol/index";
import type { FileReader } from "../text/files";
import type { ChipSettings } from "./settings";

type Setting = Pick<ChipSettings, "file" | "language" | "quota"> & Partial<ChipSettings> & { readonly api?: ApiSchema };

export const openProgram = (
  { file, language, quota, mount, api, duped }: Setting,
  source: string,
  read: FileReader,
): Program =>
  language === "e2"
    ? new E2Program(file, source, read, { maxSize: quota.size, mount, api, isPasted: duped !== undefined })
    : new ModuleProgram(file, source, language, read, quota.size);
