/** A value as the debugger shows it, in any language. */
export interface View {
  readonly type: string;
  /** The whole value, or with `brackets` the text before them. */
  readonly text: string;
  /** If present, the first members are shown between these. */
  readonly brackets?: readonly [open: string, close: string];
  /** Whether the members are shown without their names. */
  readonly isList?: boolean;
  /** A string's characters. */
  readonly string?: string;
  readonly members?: Members;
}

export interface Member {
  readonly name: string;
  /** A function, since a value may be circular. */
  view(): View;
}

/** An array, or a list that creates its members on demand. */
export interface Members {
  readonly length: number;
  at(index: number): Member | undefined;
}

const MAX_STRING = 1000;
const MAX_SUMMARY_MEMBERS = 8;
const MAX_SUMMARY_LENGTH = 100;
const MAX_SUMMARY_DEPTH = 2;

export function viewString(value: string): View {
  const string = value.length > MAX_STRING ? `${value.slice(0, MAX_STRING)}…` : value;
  return { type: "string", text: JSON.stringify(string), string };
}

/** The view in one line. */
export function summarise({ text, brackets, isList, members = [] }: View, depth = 0): string {
  if (!brackets) return text;
  const parts: string[] = [];
  for (let i = 0, length = 0; i < members.length; i++) {
    if (depth === MAX_SUMMARY_DEPTH || i === MAX_SUMMARY_MEMBERS || length > MAX_SUMMARY_LENGTH) {
      parts.push("…");
      break;
    }
    const { name, view } = members.at(i) as Member;
    parts.push((isList ? "" : `${name}: `) + summarise(view(), depth + 1));
    length += parts[i].length;
  }
  const [open, close] = brackets;
  return parts.length ? `${text}${open}${parts.join(", ")}${close}` : `${text}${open.trimEnd()}${close.trimStart()}`;
}
