/** Decodes a screen's text, and breaks it into lines. Widths are estimates, so that lines break alike on every machine. */
import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { ScreenLimit } from "../protocol/index";

export type GenericFont = "sans-serif" | "serif" | "monospace";

/** A font's size in Garry's Mod is its line height. These are fractions of that height. */
export const FONT_METRICS = { em: 0.86, baseline: 0.8 };

const CONTROL_PICTURES = 0x2400;

function decode(bytes: string): string {
  // The limit on a text's length may have cut its last character in two.
  const options = { stream: bytes.length === ScreenLimit.Text };

  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(latin1fromString(bytes), options);
  } catch {
    return bytes;
  }
}

/** Decodes bytes as UTF-8, or else as Latin-1. Each control character but the newline becomes a printable one. */
export function printableText(bytes: string): string {
  if (/^[ -~]*$/.test(bytes)) return bytes;
  return decode(bytes)
    .replace(/\r\n/g, "\n")
    .replace(/[\p{Cc}\ufffe\uffff]/gu, (control) => {
      if (control === "\n" || control === "\t") return control === "\n" ? control : " ";
      return control < " " ? String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)) : "\ufffd";
    });
}

export function genericFont(name: string): GenericFont {
  if (/courier|consolas|lucida console|mono|fixed|terminal/i.test(name)) return "monospace";
  return /times|georgia|roman/i.test(name) ? "serif" : "sans-serif";
}

/** The widths of a bold grotesque's characters, in ems. Any other character is 0.58 em wide. */
const WIDTHS: readonly [characters: RegExp, width: number][] = [
  [/[ ijlI.,'/\\|]/, 0.28],
  [/[ftr!:;()[\]{}*-]/, 0.35],
  [/[mwMW%@]/, 0.87],
  [/[A-Z&]/, 0.71],
  [/[\u2e80-\u{10ffff}]/u, 1],
];

function widthInEms(text: string, font: GenericFont): number {
  let sum = 0;
  for (const character of text)
    sum += font === "monospace" ? 0.6 : (WIDTHS.find(([characters]) => characters.test(character))?.[1] ?? 0.58);
  return sum;
}

/** Breaks at newlines, and at the spaces before a word that would pass `width`. Both lengths are in pixels. */
export function wrapText(text: string, font: GenericFont, lineHeight: number, width: number): string[] {
  const ems = width / (lineHeight * FONT_METRICS.em);
  return text.split("\n").flatMap((paragraph) => {
    const lines = [""];
    let used = 0;
    for (const word of paragraph.match(/ *[^ ]+/g) ?? []) {
      const fits = used === 0 || used + widthInEms(word, font) <= ems;
      const added = fits ? word : word.replace(/^ +/, "");
      used = (fits ? used : 0) + widthInEms(added, font);
      if (fits) lines[lines.length - 1] += added;
      else lines.push(added);
    }
    return lines;
  });
}
