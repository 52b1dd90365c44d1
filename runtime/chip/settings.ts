import type { Pose } from "../../engine/math/pose";
import type { Language } from "../text/files";
import type { ApiFamily } from "./families";
import type { Quota } from "./quota";

/** The properties of a chip that its script cannot change. */
export interface ChipSettings {
  readonly name: string;
  /** The script's path, or `<name>` for a script that was given as text. */
  readonly file: string;
  readonly language: Language;
  /** `NO_BODY` for a chip on the world. */
  readonly carrierId: number;
  /** The chip's pose in its carrier's frame. */
  readonly mount: Pose;
  readonly owner: string;
  readonly quota: Quota;
  readonly disabled: ReadonlySet<ApiFamily>;
  /** For an E2 chip that starts as a pasted one: the saved values of its variables, as JSON. */
  readonly duped?: string;
}
