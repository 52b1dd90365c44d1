import type { ApiSchema, ChipView, HostFunction, ReloadResult } from "../../runtime/standalone/index";
import { suggest } from "../../runtime/text/index";

/**
 * The place where the chips run. A `ChipRuntime` and a `Simulation` are both hosts. For chips in a worker or on a server,
 * forward these two calls to the runtime there.
 */
export interface ChipHost {
  reload(chip: string, source: string): ReloadResult | PromiseLike<ReloadResult>;
  /** The editor calls this five times a second while it is visible. Without it, there is no log and no meter. */
  inspect?(chip: string): ChipView | null | undefined | PromiseLike<ChipView | null | undefined>;
}

export interface EditorOptions {
  readonly chips: ChipHost;
  /** The name of the chip to edit. */
  readonly chip: string;
  /** The result of `defineApi`, or its `schema`. */
  readonly api?: { readonly schema: ApiSchema } | ApiSchema;
  /** The runtime's option of the same name. */
  readonly functions?: Readonly<Record<string, HostFunction>>;
  /** The text to edit. The default is the chip's running script. */
  readonly source?: string;
  /** The script's language, for a host that has no `inspect`. The default is TypeScript. */
  readonly language?: "ts" | "js" | "typescript" | "javascript" | "e2";
  /** Files that the script may import or include, by path. The running script's imports need not be listed. */
  readonly files?: Readonly<Record<string, string>>;
  /** The default is "auto", which follows the page's `color-scheme` or else the user's preference. */
  readonly theme?: "light" | "dark" | "auto";
  /** Shows the script, its log and its meters, but lets the user change nothing. */
  readonly readOnly?: boolean;
  /** Called when the user changes the text. */
  readonly onChange?: (source: string, chip: string) => void;
  /** Called when the host has accepted or refused a script. */
  readonly onReload?: (result: ReloadResult, chip: string) => void;
  /** Called when the user leaves the editor with the Escape key. */
  readonly onEscape?: () => void;
}

type Rule = readonly [expected: string, isValid: (value: unknown) => boolean];

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const recordOf = (isValid: (value: unknown) => boolean) => (value: unknown) =>
  isRecord(value) && Object.values(value).every(isValid);

const isString = (value: unknown): boolean => typeof value === "string";

const oneOf = (...values: string[]): Rule => [
  `one of ${values.map((value) => `"${value}"`).join(", ")}`,
  (value) => values.includes(value as string),
];

const CALLBACK: Rule = ["a function", (value) => typeof value === "function"];

export const schemaOf = (api: NonNullable<EditorOptions["api"]>): ApiSchema => ("schema" in api ? api.schema : api);

/** A declaration has the same three keys as a schema, but its functions have no `kind`. */
function isApi(value: unknown): boolean {
  const schema = isRecord(value) && (value.schema ?? value);
  const hasKind = (each: unknown): boolean => isRecord(each) && isString(each.kind);
  return isRecord(schema) && recordOf(hasKind)(schema.functions) && isRecord(schema.events) && isRecord(schema.handles);
}

const RULES: Record<keyof EditorOptions, Rule> = {
  chips: [
    "a ChipRuntime, a Simulation, or an object with a reload method",
    (value) => typeof (value as ChipHost | null | undefined)?.reload === "function",
  ],
  chip: ["a chip's name", isString],
  api: ["the result of defineApi, or its schema", isApi],
  functions: ["an object of host functions", recordOf(isRecord)],
  source: ["a script's text", isString],
  language: oneOf("ts", "js", "typescript", "javascript", "e2"),
  files: ["an object of texts by path", recordOf(isString)],
  theme: oneOf("light", "dark", "auto"),
  readOnly: ["true or false", (value) => typeof value === "boolean"],
  onChange: CALLBACK,
  onReload: CALLBACK,
  onEscape: CALLBACK,
};

const REQUIRED = ["chips", "chip"];

/** Throws `TypeError`. */
export function checkOptions(options: EditorOptions): void {
  const given: Record<string, unknown> = { ...options };
  for (const key of Object.keys(given)) {
    if (!Object.hasOwn(RULES, key))
      throw new TypeError(`The editor has no option "${key}". ${suggest(key, Object.keys(RULES))}`);
  }
  for (const [key, [expected, isValid]] of Object.entries(RULES)) {
    const value = given[key];
    if ((value === undefined && !REQUIRED.includes(key)) || isValid(value)) continue;
    const hint = value instanceof Promise ? " It was given a promise, so an await is missing." : "";
    throw new TypeError(`The editor's option "${key}" takes ${expected}.${hint}`);
  }
}
