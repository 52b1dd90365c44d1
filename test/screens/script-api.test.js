import { expect, test } from "vitest";
import { expectNear, faultOf, simulate } from "../support/simulation";
import { drawnBy, itemsOf, printedBy, sceneWith, VIEWER } from "./scene";

const withTypeScript = (source, { chip, ...setup } = {}) =>
  simulate(sceneWith({ chip: { on: "base", source: `const s = screen("panel");\n${source}`, ...chip } }, setup));

test("each shape draws what its E2 function draws", async () => {
  const typed = await withTypeScript(`
    s.draw(1, { type: "box", x: 1, y: 2, width: 30, height: 40, radius: 5, outline: 2, color: "#102030", opacity: 0.2 });
    s.draw(2, { type: "wedge", x: 1, y: 2, radius: 9, sweep: 90, parent: 1 });
    s.draw(3, { type: "polygon", points: [[0, 0], [9, 0], [0, 9]], outline: 3, angle: 90 });
    s.draw(4, { type: "text", x: 1, y: 2, text: "é😀", size: 30, align: "centre", verticalAlign: "bottom" });
    s.draw(5, { type: "line", points: [[0, 0], [9, 0]] });
    s.draw(6, { type: "tracker", target: vec(100, 0, 64) });
    s.draw(7, { type: "circle", x: 0, y: 0, radius: 3, parent: 6 });
    s.move(1, 50, 60, 45);`);
  const e2 = await drawnBy(`
    S:egpRoundedBoxOutline(1, vec2(50, 60), vec2(30, 40)) S:egpRadius(1, 5) S:egpSize(1, 2) S:egpColor(1, 16, 32, 48, 51)
    S:egpAngle(1, 45) S:egpWedge(2, vec2(1, 2), vec2(9, 9)) S:egpSize(2, 270) S:egpParent(2, 1)
    S:egpTriangleOutline(3, vec2(0, 0), vec2(9, 0), vec2(0, 9)) S:egpSize(3, 3) S:egpAngle(3, 90)
    S:egpText(4, "é😀", vec2(1, 2)) S:egpSize(4, 30) S:egpAlign(4, 1, 2) S:egpLineStrip(5, vec2(), vec2(9, 0))
    S:egp3DTracker(6, vec(100, 0, 64)) S:egpCircle(7, vec2(), vec2(3, 3)) S:egpParent(7, 6)`);
  expect([faultOf(typed), itemsOf(typed).length, itemsOf(typed)]).toEqual([undefined, 6, itemsOf(e2)]);
});

test.each(["center", "centre"])("the alignment %s anchors a text at its middle", async (align) => {
  const sim = await withTypeScript(`s.draw(1, { type: "text", x: 1, y: 2, text: "a", align: "${align}" });`);
  expect(itemsOf(sim)).toMatchObject([{ anchor: "middle" }]);
});

test("drawing an id again resets its properties, and keeps its place", async () => {
  const sim = await withTypeScript(`const dot = { type: "circle", x: 0, y: 0, radius: 1 } as const;
    s.draw(1, { ...dot, color: "#ff0000" }); s.draw(2, dot); s.draw(3, dot); s.draw(1, dot); s.remove(3);`);
  expect(itemsOf(sim).map(({ index, color }) => `${index} ${color}`)).toEqual(["1 #ffffff", "2 #ffffff"]);
});

test("a player presses a button", async () => {
  const sim = await withTypeScript(
    `s.draw(1, { type: "box", x: 256, y: 256, width: 9, height: 9 });
     onTick(() => s.user() && print(JSON.stringify([...s.cursor(player()), +s.contains(1, ...s.cursor(player()))])));`,
    { parts: { ann: { ...VIEWER, inputs: { Use: 1 } } } },
  );
  sim.step(4);
  expectNear(printedBy(sim).map(JSON.parse), [256, 256, 1], 1e-3);
});

test.each([
  ['screen("pannel")', /no such screen.*"panel"/],
  ['s.draw(0, { type: "box", x: 0, y: 0, width: 1, height: 1 })', /id must be a whole number from 1 to 300/],
  ['s.draw(1, { type: "square" })', /type must be one of: box, circle/],
  ['s.draw(1, { type: "circle", x: 0, y: 0 })', /radius must be given/],
  ['s.draw(1, { type: "circle", x: 0, y: 0, radius: 1, colour: "#ff0000" })', /only these keys: .*color/],
  ['s.draw(1, { type: "circle", x: 0, y: 0, radius: 1, color: "red" })', /color must be a colour such as/],
  ['s.draw(1, { type: "line", points: Array(1025).fill([0, 0]) })', /may have 1024 vertices/],
  ["", /another owner/, { owner: "eve" }],
  ["", /"marker" functions are switched off/, { disable: ["marker"] }],
])("the mistake `%s` gives %s", async (source, message, chip) => {
  expect(faultOf(await withTypeScript(source, { chip })).message).toMatch(message);
});
