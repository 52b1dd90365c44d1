/** The page, the colours and the drawing elements that the plots share. */
import { element, escapeXml } from "./xml";

const WIDTH = 900;
export const [LEFT, RIGHT] = [72, WIDTH - 24];
export const LINE_HEIGHT = 17;

export const COLORS = {
  text: "#1f2933",
  faint: "#66727f",
  grid: "#e4e8ec",
  signal: "#1565c0",
  passed: "#2e7d32",
  failed: "#c62828",
};

export const round = (pixels: number): number => Math.round(pixels * 10) / 10;

export const text = (x: number, y: number, content: string, attributes: Record<string, string | number> = {}): string =>
  element("text", { x, y, fill: COLORS.faint, ...attributes }, escapeXml(content));

export const line = (x1: number, y1: number, x2: number, y2: number, stroke: string, dashes?: string): string =>
  element("line", { x1, y1, x2, y2, stroke, "stroke-dasharray": dashes });

/** The line of a signal, through points in pixels. */
export const curve = (points: readonly (readonly [x: number, y: number])[]): string =>
  element("polyline", {
    points: points.join(" "),
    fill: "none",
    stroke: COLORS.signal,
    "stroke-width": 1.6,
    "stroke-linejoin": "round",
  });

export const panelHeading = (y: number, content: string): string =>
  text(LEFT, y, content, { fill: COLORS.text, "font-weight": 600, "font-size": 13 });

/** The title takes the first 46 pixels of the height. */
export function svgDocument(title: string, height: number, elements: readonly string[]): string {
  const heading = text(LEFT, 26, title, { fill: COLORS.text, "font-size": 16, "font-weight": 600 });
  const size = { width: WIDTH, height };
  const content = [
    element("title", {}, escapeXml(title)),
    element("rect", { ...size, fill: "#fff" }),
    heading,
    ...elements,
  ];
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    ...size,
    viewBox: `0 0 ${WIDTH} ${height}`,
    "font-family": "system-ui, sans-serif",
    "font-size": 12,
  };
  return `${element("svg", root, `\n${content.join("\n")}\n`)}\n`;
}
