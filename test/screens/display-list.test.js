import { expect, test } from "vitest";
import { expectNear } from "../support/simulation";
import { drawnBy, itemsOf, VIEWER } from "./scene";

const drawn = async (source, setup) => itemsOf(await drawnBy(source, setup));

/** The shoelace formula. */
const areaOf = ({ points: p }) =>
  Math.abs(
    p.reduce((sum, x, i) => (i % 2 ? sum : sum + x * p[(i + 3) % p.length] - p[i + 1] * p[(i + 2) % p.length]), 0),
  ) / 2;

const centreOf = ({ points }) => [(points[0] + points[4]) / 2, (points[1] + points[5]) / 2];

test("each filled shape has its area, and each outline its width", async () => {
  const items = await drawn(`let P = vec2(99, 99) let Size = vec2(40, 20)
    S:egpBox(1, P, Size) S:egpCircle(2, P, Size) S:egpWedge(3, P, Size) S:egpSize(3, 90) S:egpRoundedBox(4, P, Size)
    S:egpCircle(5, P, vec2(10, 10)) S:egpFidelity(5, 4) S:egpBoxOutline(6, P, Size) S:egpSize(6, 4)
    S:egpLineStrip(7, P, Size) S:egpWedgeOutline(8, P, Size) S:egpCircle(9, P, vec2()) S:egpBox(10, P, Size) S:egpAlpha(10, 0)`);
  const ellipse = Math.PI * 40 * 20;
  expectNear(items.slice(0, 6).map(areaOf), [800, ellipse, 0.75 * ellipse, 400 + Math.PI * 100, 200, 36 * 16], 2);
  expect(items.slice(5).map(({ type, closed, width }) => [type, closed, width])).toEqual([
    ["path", true, 4],
    ["path", false, 1],
    ["path", true, 1],
  ]);
});

test("a scale and egpDrawTopLeft apply to the objects that change afterwards", async () => {
  const items = await drawn(`for (I = 1, 2) { S:egpBox(I, vec2(10, 20), vec2(4, 2)) }
    S:egpResolution(vec2(), vec2(256, 128)) S:egpDrawTopLeft(1) S:egpAlpha(2, 51) S:egpColor(2, vec(256 + 1, 2, 3))
    S:egpBox(3, vec2(1, 1), vec2(2, 1)) S:egpParent(3, 2)`);
  expect(items.map(({ points }) => [...points.slice(0, 2), ...points.slice(4, 6)])).toEqual([
    [8, 19, 12, 21],
    [20, 80, 28, 88],
    [22, 84, 26, 88],
  ]);
  expect(items[1]).toMatchObject({ color: "#010203", opacity: 0.2 });
});

test("a child of the cursor follows it", async () => {
  const panel = { inputs: { CursorX: 30, CursorY: 40 } };
  const [item] = await drawn("S:egpBox(1, vec2(1, 2), vec2(2, 2)) S:egpParentToCursor(1)", { panel });
  expect(centreOf(item)).toEqual([31, 42]);
});

const tracking = (point, side = 0) =>
  `S:egp3DTracker(1, vec(${point}), ${side}) S:egpBox(2, vec2(), vec2(2, 2)) S:egpParent(2, 1)`;

test("a screen's tracker is where the line of sight crosses the screen, unless its side hides it", async () => {
  const setup = { parts: { ann: VIEWER } };
  // The screen is halfway to the point, so the crossing is 12 units left of its centre and 6 above.
  expectNear(centreOf((await drawn(tracking([100, 24, 76], -1), setup))[0]), [128, 192], 1e-3);
  expect(await drawn(tracking([100, 24, 76], 1), setup)).toEqual([]);
});

test("a HUD's tracker is projected by the camera, and follows its body", async () => {
  const sim = await drawnBy(`${tracking([47, 10, 0])} S:egpParent(1, entity():isWeldedTo())`, { panel: { hud: true } });
  const camera = { pos: [0, 0, 44], quat: [1, 0, 0, 0], fov: 90 };
  expectNear(centreOf(itemsOf(sim, camera)[0]), [960 - 540 * 0.1, 540 - 540 * 0.2], 1e-3);
  expect(itemsOf(sim, { ...camera, quat: [0, 0, 0, 1] })).toEqual([]);
});

test("a tracker on a player is at the feet", async () => {
  const setup = { panel: { hud: true }, parts: { ann: { ...VIEWER, at: [100, 0, 0] } } };
  const sim = await drawnBy(`${tracking([0, 0, 0])} S:egpParent(1, owner())`, setup);
  expectNear(centreOf(itemsOf(sim, { pos: [0, 0, 0], quat: [1, 0, 0, 0], fov: 90 })[0]), [960, 540], 1e-3);
});

test('"0 to 512" stretches a HUD', async () => {
  const panel = { hud: true, inputs: { "0 to 512": 1 } };
  expect(centreOf((await drawn("S:egpBox(1, vec2(256, 128), vec2(2, 2))", { panel }))[0])).toEqual([960, 270]);
});

test("a layout wraps at words, and drops the lines that do not fit", async () => {
  // A monospace character is 0.6 em wide, so ten fit in a line.
  const items = await drawn(`S:egpTextLayout(1, "one two three\\nfour\\nfive", vec2(100, 100), vec2(106, 70))
    S:egpFont(1, "Courier New", 20) S:egpAlign(1, 2, 2)`);
  expect(items.map(({ text, x, y, anchor }) => [text, x, y, anchor])).toEqual([
    ["one two", 153, 91, "end"],
    ["three", 153, 111, "end"],
    ["four", 153, 131, "end"],
  ]);
});

test("text is UTF-8 or else Latin-1, and control characters become visible", async () => {
  const items = await drawn(`S:egpText(1, "é€", vec2()) S:egpText(2, "caf" + toChar(233), vec2())
    S:egpText(3, "a" + toChar(0) + toChar(27) + "\\nb", vec2()) S:egpText(4, "€":repeat(171), vec2())
    S:egpFont(1, "a'; url(x)")`);
  expect(items.map(({ text }) => text)).toEqual(["é€", "café", "a␀␛ b", "€".repeat(170)]);
  expect(items[0].font).not.toContain("url");
});
