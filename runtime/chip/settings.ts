import type { Pose } from "../../engine/math/pose";
import type { ApiFamily } from "../scene/schema/chip";
import type { Language } from "../text/files";
import type { Quota } from "./quota";

/** What never changes about a chip. */
export interface ChipSettings {
  readonly name: string;
  /** The script's path, or a stand-in for one given as text. */
  readonly file: string;
  readonly language: Language;
  /** `NO_BODY` for a chip on the world. */
  readonly carrierId: number;
  readonly mount: Pose;
  readonly owner: string;
  readonly quota: Quota;
  readonly disabled: ReadonlySet<ApiFamily>;
}
