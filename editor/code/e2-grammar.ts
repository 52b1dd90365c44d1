import type { editor, languages } from "monaco-editor/editor";
import { type E2, E2_KEYWORDS, E2_TYPES } from "../../runtime/languages/e2/index";

export const E2_CONFIGURATION: languages.LanguageConfiguration = {
  comments: { lineComment: "#", blockComment: ["#[", "]#"] },
  brackets: [
    ["{", "}"],
    ["[", "]"],
    ["(", ")"],
  ],
  autoClosingPairs: ["{}", "[]", "()", '""'].map(([open, close]) => ({ open, close, notIn: ["string", "comment"] })),
  wordPattern: /\d+\.\d+|\w+/g,
};

export const E2_GRAMMAR: languages.IMonarchLanguage = {
  tokenPostfix: ".e2",
  keywords: [...E2_KEYWORDS],
  types: [...E2_TYPES, "normal", "void"],
  tokenizer: {
    root: [
      // Monarch reads a bare @ as a reference to one of its own lists.
      [/^([@](?:name|model))(\s[^#]*)/, ["directive", "string"]],
      [/^([@]trigger)(\s+(?:all|none)\b)/, ["directive", "keyword"]],
      [/^[@]\w*/, "directive"],
      [/#\[/, "comment", "@comment"],
      [/#include\b/, "directive"],
      [/(#(?:error|warning))( .*|$)/, ["directive", "string"]],
      [/#(?:ifdef|ifndef|else|endif)(?= |$)/, "directive"],
      [/#.*/, "comment"],
      [/"/, "string", "@string"],
      // A word after a colon is a type unless it is called. The type may be one of a game's, which has no list here.
      [/(:)([a-z]\w*)(?![\w(])/, ["delimiter", "type"]],
      [/[a-z]\w*(?=\()/, { cases: { "@keywords": "keyword", "@default": "function" } }],
      [/[a-z]\w*/, { cases: { "@keywords": "keyword", "@types": "type", "@default": "identifier" } }],
      [/_[A-Z\d_]+/, "constant"],
      [/[A-Z]\w*|_/, "variable"],
      [/0x[\da-fA-F]+|0b[01]+|\d+(?:\.\d*)?(?:[eE][+-]?\d+|[ijk](?!\w))?/, "number"],
      [/[$~]|->/, "keyword"],
      [/[{}()[\]]/, "@brackets"],
      [/[-+*/%^=<>!&|?:,]/, "delimiter"],
    ],
    comment: [
      [/\]#/, "comment", "@pop"],
      [/[^\]]+|\]/, "comment"],
    ],
    string: [
      [/[^\\"]+/, "string"],
      [/\\.?/, "string.escape"],
      [/"/, "string", "@pop"],
    ],
  },
};

const COLOURS = {
  directive: { dark: "c586c0", light: "af00db" },
  function: { dark: "dcdcaa", light: "795e26" },
  variable: { dark: "9cdcfe", light: "001080" },
  constant: { dark: "4fc1ff", light: "0070c1" },
  type: { dark: "4ec9b0", light: "1f7187" },
};

/** The styles of semantic tokens. `kept` is for ports and `@persist` variables, which keep their values between runs. */
const STYLES = {
  variable: { colours: COLOURS.variable, fontStyle: "" },
  parameter: { colours: COLOURS.variable, fontStyle: "italic" },
  kept: { colours: COLOURS.variable, fontStyle: "bold" },
  constant: { colours: COLOURS.constant, fontStyle: "" },
  library: { colours: COLOURS.function, fontStyle: "" },
  own: { colours: COLOURS.function, fontStyle: "bold" },
  type: { colours: COLOURS.type, fontStyle: "" },
};

export const E2_STYLES = Object.keys(STYLES);

export function e2StyleOf({ type, modifiers }: E2.SemanticToken): keyof typeof STYLES {
  if (type === "parameter" || type === "type") return type;
  if (type !== "variable") return modifiers.includes("defaultLibrary") ? "library" : "own";
  return modifiers.includes("readonly") ? "constant" : modifiers.includes("static") ? "kept" : "variable";
}

/** The prefix of a semantic token's name keeps its rule from matching the tokens of other languages. */
export const e2Colours = (theme: "dark" | "light"): editor.ITokenThemeRule[] => [
  ...Object.entries(COLOURS).map(([token, colours]) => ({ token: `${token}.e2`, foreground: colours[theme] })),
  ...Object.entries(STYLES).map(([style, { colours, fontStyle }]) => ({
    token: `e2-${style}`,
    foreground: colours[theme],
    fontStyle,
  })),
];
