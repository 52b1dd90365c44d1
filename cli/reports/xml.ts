import { harmless } from "../terminal/output";

/** Any text, as text in XML or SVG. What XML cannot hold at all is spelt out or replaced. */
export const escaped = (text: string): string =>
  harmless(text)
    .replace(/\p{Surrogate}|[\ufffe\uffff]/gu, "\ufffd")
    .replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** `content` is markup already; the attributes' values are not. */
export function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  content?: string,
): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const start = [name, ...given.map(([key, value]) => `${key}="${escaped(String(value))}"`)].join(" ");
  return content ? `<${start}>${content}</${name}>` : `<${start}/>`;
}
