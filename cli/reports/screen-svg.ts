/** Draws a screen's display list as SVG. The picture refers to no other file. */
import type { DisplayItem, ScreenView } from "../../runtime/index";
import { element, escapeXml } from "./xml";

const round = (value: number): number => Math.round(value * 100) / 100;

function drawItem(item: DisplayItem): string {
  const opacity = item.opacity < 1 ? Math.round(item.opacity * 1000) / 1000 : undefined;
  if (item.type === "text") {
    const [x, y] = [round(item.x), round(item.y)];
    const font = { "font-family": item.font, "font-size": round(item.size), "text-anchor": item.anchor };
    const transform = item.angle === 0 ? undefined : `rotate(${round(-item.angle)} ${x} ${y})`;
    const attributes = { x, y, ...font, transform, fill: item.color, opacity, "xml:space": "preserve" };
    return element("text", attributes, escapeXml(item.text));
  }
  const points = item.points.map((each, i) => (i % 2 ? `,${round(each)}` : ` ${round(each)}`)).join("");
  if (item.type === "polygon") return element("polygon", { points: points.trim(), fill: item.color, opacity });
  const stroke = { fill: "none", stroke: item.color, "stroke-width": round(item.width), opacity };
  return element(item.closed ? "polygon" : "polyline", { points: points.trim(), ...stroke });
}

/** A screen has a black background, and a HUD has none. */
export function renderScreen({ name, hud, width, height, items }: ScreenView): string {
  const content = [
    element("title", {}, escapeXml(name)),
    ...(hud ? [] : [element("rect", { width, height, fill: "#000000" })]),
    ...items.map(drawItem),
  ];
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  const attributes = { xmlns: "http://www.w3.org/2000/svg", ...size, "font-weight": "bold", "stroke-miterlimit": 2 };
  return `${element("svg", attributes, `\n${content.join("\n")}\n`)}\n`;
}
