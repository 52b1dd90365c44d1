import { escapeControls } from "../terminal/output";

/** Escapes text for XML or SVG. Characters that XML cannot represent are written as `\u` escapes or replaced. */
export const escapeXml = (text: string): string =>
  escapeControls(text)
    .replace(/\p{Surrogate}|[\ufffe\uffff]/gu, "\ufffd")
    .replace(/[<>&"']/g, (char) => `&#${char.charCodeAt(0)};`);

/** `content` must already be markup. Attribute values are escaped here. */
export function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  content?: string,
): string {
  const defined = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const start = [name, ...defined.map(([key, value]) => `${key}="${escapeXml(String(value))}"`)].join(" ");
  return content ? `<${start}>${content}</${name}>` : `<${start}/>`;
}
