import { describe, expect, test } from "vitest";
import { expectNear, faultOf, simulate } from "../support/simulation";
import { drawnBy, e2Chip, itemsOf, printedBy, sceneWith, VIEWER, warningsOf } from "./scene";

/** Runs the statements, and then asserts each condition, so that a failure names the condition. */
const expectTrue = (statements, conditions, setup) =>
  drawnBy([statements, ...conditions.map((each) => `assert(${each}, ${JSON.stringify(each)})`)].join("\n"), setup);

const BOX = "S:egpBox(1, vec2(100, 50), vec2(40, 20))";

describe("the wirelink functions", () => {
  test("each type starts with the game's defaults, and lacks the other types' properties", () =>
    expectTrue(
      `${BOX} S:egpRoundedBoxOutline(2, vec2(), vec2()) S:egpWedge(3, vec2(), vec2()) S:egpText(4, "a", vec2())
       S:egpLine(5, vec2(1, 2), vec2(3, 4)) S:egp3DTracker(6, vec(1, 2, 3)) S:egpSize(1, 9) S:egpSize(4, vec2(1, 1))`,
      [
        "S:egpColor4(1) == vec4(255, 255, 255, 255) & S:egpSize(1) == vec2(40, 20) & S:egpSizeNum(1) == -1",
        "S:egpRadius(2) == 16 & S:egpFidelity(2) == 36 & S:egpSizeNum(2) == 1",
        "S:egpSizeNum(3) == 45 & S:egpFidelity(3) == 180 & S:egpRadius(3) == -1",
        "S:egpSizeNum(4) == 18 & S:egpSize(4) == vec2(-1, -1)",
        "S:egpPos(5) == vec2(1, 2) & S:egpVertices(5)[2, vector2] == vec2(3, 4)",
        'S:egpColor(6) == vec(-1, -1, -1) & S:egpObjectType(6) == "3DTracker" & S:egpObjectTypes()[3, string] == "Wedge"',
        "S:egpPos(7) == vec2(-1, -1) & S:egpParent(7) == -1 & S:egpParent(1) == 0 & S:egpNumObjects() == 6",
      ],
    ));

  test("an index is rounded and clamped, and only another type resets an object", () =>
    expectTrue(
      `${BOX} S:egpAlpha(0, 7) S:egpBox(1.4, vec2(), vec2())
       S:egpBox(999, vec2(), vec2()) S:egpAlpha(300, 7) S:egpCircle(301, vec2(), vec2())`,
      ["S:egpAlpha(1) == 7", "S:egpAlpha(300) == 255", 'S:egpObjectIndexes():concat(",") == "1,300"'],
    ));

  test("a polygon's position is the mean of its vertices, and a line or a polygon moves rigidly", () =>
    expectTrue(
      `S:egpPoly(1, vec2(0, 0), vec4(30, 0, 1, 1), vec2(0, 30)) let Centre = S:egpPos(1) S:egpPos(1, vec2(110, 10))
       S:egpLine(2, vec2(10, 10), vec2(20, 10)) S:egpAngle(2, -270) S:egpPoly(3, array(vec2(), vec2()))`,
      [
        "Centre == vec2(10, 10) & S:egpVertices(1)[2, vector2] == vec2(130, 0)",
        "S:egpAngle(2) == 90 & S:egpVertices(2)[2, vector2] == vec2(10, 0)",
        "!S:egpHasObject(3)",
      ],
    ));

  test("a child is in its parent's frame, keeps its place when the parent goes, and cannot close a cycle", () =>
    expectTrue(
      `${BOX} S:egpAngle(1, 90) S:egpLine(2, vec2(10, 0), vec2(20, 0)) S:egpParent(2, 1) S:egpParent(1, 2)
       let Before = S:egpGlobalPos(2) let End = S:egpGlobalVertices(2)[2, vector2] let Root = S:egpParent(1) S:egpRemove(1)`,
      [
        "Before == vec(100, 40, 90) & End == vec2(100, 30) & Root == 0",
        "S:egpParent(2) == 0 & S:egpPos(2) == vec2(100, 40) & S:egpVertices(2)[2, vector2] == End",
      ],
    ));

  test("a copy of a child over its parent has no parent", () =>
    expectTrue(`${BOX} S:egpCopy(2, 1) S:egpParent(2, 1) S:egpCopy(1, 2)`, ["S:egpParent(1) == 0"]));

  test("objects are ordered by place, or above or below another", async () => {
    const sim = await drawnBy(`for (I = 1, 4) { S:egpBox(I, vec2(), vec2(1, 1)) }
      S:egpOrder(4, 1) S:egpOrderAbove(1, 2) S:egpOrderBelow(3, 4) print(S:egpOrder(2))`);
    expect([itemsOf(sim).map(({ index }) => index), printedBy(sim)]).toEqual([[3, 4, 2, 1], ["3"]]);
  });

  test("containsPoint follows each shape, its angle and egpDrawTopLeft", () =>
    expectTrue(
      `${BOX} S:egpAngle(1, 90) S:egpCircle(2, vec2(), vec2(10, 5)) S:egpWedge(3, vec2(), vec2(10, 10))
       S:egpTriangle(4, vec2(0, 0), vec2(0, 9), vec2(9, 0)) S:egpBox(5, vec2(), vec2(10, 10))
       function number in(I, X, Y) { return S:egpObjectContainsPoint(I, vec2(X, Y)) }
       let Centred = in(5, -4, -4) S:egpDrawTopLeft(1) let Cornered = in(5, 9, 9) & !in(5, -4, -4) S:egpDrawTopLeft(0)`,
      [
        "in(1, 100, 69) & !in(1, 115, 50)",
        "in(2, 9, 0) & !in(2, 0, 6)",
        "in(3, 5, 1) & !in(3, 5, -1) & in(3, 1, -5)",
        "in(4, 2, 2) & !in(4, 6, 6)",
        "Centred & Cornered",
      ],
    ));

  test("a frame that one screen saves loads on another", () =>
    expectTrue(
      `${BOX} S:egpSaveFrame(7) S:egpClear() let Empty = S:egpNumObjects()
       let Other = entity():isWeldedTo():wirelink() Other:egpLoadFrame("7") Other:egpLoadFrame("none")`,
      ["Empty == 0 & S:egpNumObjects() == 0 & Other:egpPos(1) == vec2(100, 50)"],
      { panel: { on: "world" }, parts: { other: { type: "screen", on: "base" } } },
    ));

  test("egpToWorld and egpCursor are inverse, in the screen's own coordinates", async () => {
    // The aim meets the screen 12 units left of its centre, which is a quarter of its width.
    const parts = { ann: { ...VIEWER, aim: [0, (Math.atan2(12, 50) * 180) / Math.PI, 0] } };
    const sim = await drawnBy(
      `@outputs X Y Corner:vector Point:vector
       runOnTick(1) S:egpScale(vec2(-1, 1), vec2(1, -1)) let C = S:egpCursor(owner())
       X = C:x(), Y = C:y(), Point = S:egpToWorld(C), Corner = S:egpToWorld(vec2(1, 1))`,
      { parts },
    );
    const read = (...names) => names.map((name) => sim.signal(`chip.${name}`));
    expectNear(read("X", "Y", "Point.x", "Point.y", "Point.z"), [-0.5, 0, 50, 12, 64], 1e-4);
    expectNear(read("Corner.x", "Corner.y", "Corner.z"), [50, -24, 88], 1e-4);
    sim.set("ann.Aim", [0, 60, 0]);
    sim.step();
    expect(read("X", "Y")).toEqual([-2, 0]);
    sim.set("panel.CursorX", 384);
    sim.set("panel.CursorY", 128);
    sim.step();
    expect(read("X", "Y")).toEqual([0.5, 0.5]);
  });

  test("a body that carries only a screen has the screen's class", async () => {
    await expectTrue("", ['S:entity():type() == "gmod_wire_egp"']);
    await expectTrue("", ['S:entity():type() == "prop_physics"'], { panel: { hud: true } });
  });

  test("an empty scale is an error", async () => {
    const sim = await simulate(sceneWith({ chip: e2Chip("S:egpScale(vec2(1, 1), vec2(0, 1))") }));
    expect(faultOf(sim).message).toContain("Invalid EGP scale");
  });

  test("on an invalid wirelink, calls give the game's values, and only some fail under @strict", () =>
    expectTrue(
      `@strict
       let W = nowirelink() let Object = W:egpBox(1, vec2(), vec2()) W:egpColor(1, vec()) W:egpClear() W:egpScale(vec2(), vec2())
       let Message = "" try { W:egpNumObjects() } catch (Error:string) { Message = Error }`,
      [
        '!Object & Message == "Invalid wirelink!"',
        "W:egpPos(1) == vec2(-1, -1) & W:egpCursor(owner()) == vec2(-1, -1) & W:egpSize() == vec2() & W:egpOrder(1) == -1",
        "egpScrSize(owner()) == vec2(1920, 1080) & egpScrW(entity()) == -1",
      ],
    ));

  test("egpRunOnQueue runs the chip once after each change", async () => {
    const sim = await drawnBy(`@outputs Runs
      if (first()) { S:egpRunOnQueue(1) ${BOX} }
      if (egpQueueClk(S)) { Runs++ S:egpPos(1, vec2(min(Runs, 2), 0)) }`);
    sim.step(9);
    expect(sim.signal("chip.Runs")).toBe(3);
  });
});

describe("the type egpobject", () => {
  test("a table creates and modifies an object, and a key reads and writes it", () =>
    expectTrue(
      `let O = S:egpText(3, table("text" = "hi", "x" = 5, "y" = "wrong", "size" = 30)):modify(table("r" = 9))
       O["y", number] = 6, O["angle"] = 370, O:setFont("Arial")`,
      [
        'O["text", string] == "hi" & O["font", string] == "Arial" & O["w", number] == 0 & O["x", string] == ""',
        "O:getPosAng() == vec(5, 6, 10) & O:getColor() == vec(9, 255, 255) & S:egpSizeNum(3) == 30",
        'O == S:egpobject(3) & O != noegpobject() & toString(O) == "[EGPObject] Text" & array(O)[1, egpobject] == O',
      ],
    ));

  test("a hidden object keeps its properties, and a removed one is invalid", () =>
    expectTrue(
      `let A = ${BOX} let B = S:egpCopy(2, A) B:parentTo(A) let Parent = B:parent()
       A:hide() A:setAlpha(3) let Hidden = A & !A:isVisible() & S:egpNumObjects() == 1 & !S:egpHasObject(1)
       A:draw() let Order = A:getOrder() let Moved = B:getPos() B:remove()`,
      ["Parent == A & Hidden & Order == 2 & A:getAlpha() == 3", "Moved == vec2(200, 100) & !B & B:getAlpha() == -1"],
    ));

  test("an object crosses a wire, alone or in an array", async () => {
    const chips = {
      a: e2Chip(`@outputs O:egpobject R:array\nO = ${BOX}, R = array(O)`),
      chip: e2Chip("@inputs O:egpobject R:array\n@outputs X Y\nX = O:getPos():x(), Y = R[1, egpobject]:getPos():y()"),
    };
    const sim = await simulate(sceneWith(chips, { wires: { "chip.O": "a.O", "chip.R": "a.R" } }));
    sim.step();
    expect([sim.signal("chip.X"), sim.signal("chip.Y")]).toEqual([100, 50]);
  });

  test("a persisted object works after a hot reload", async () => {
    const sim = await drawnBy(`@persist O:egpobject\nO = ${BOX}`);
    sim.reload("chip", "@persist O:egpobject\nO:setPos(1, 2)\nprint(O:getPos():y())");
    expect(printedBy(sim)).toEqual(["2"]);
  });
});

describe("players", () => {
  test("User is the player for one tick, if Use is pressed on the screen within reach", async () => {
    const sim = await drawnBy("", { parts: { ann: VIEWER, far: { ...VIEWER, at: [-90, 0, 0] } } });
    const usersAfter = (signal) => {
      sim.set(signal, 1);
      return [1, 2].map(() => sim.step() ?? sim.signal("panel.User"));
    };
    expect([usersAfter("far.Use"), usersAfter("ann.Use")]).toEqual([
      ["", ""],
      ["ann", ""],
    ]);
  });

  test.each([{ seat: "chair" }, {}])("a HUD with %j is shown to its seat's driver", async (link) => {
    const parts = { ann: VIEWER, chair: { type: "seat", on: "base", at: [0, 0, 40], inputs: { Driver: "ann" } } };
    const sim = await drawnBy("", { panel: { hud: true, ...link }, parts });
    sim.step();
    expect(sim.screens()[0].viewers).toEqual(["ann"]);
    sim.set("chair.Driver", "");
    sim.step(2);
    expect(sim.screens()[0].viewers).toEqual([]);
  });

  test("a driver who presses Use at a cursor that the inputs set uses the screen, and stays seated", async () => {
    const parts = { ann: VIEWER, chair: { type: "seat", at: [-500, 0, 0], inputs: { Driver: "ann" } } };
    const sim = await drawnBy("", { panel: { inputs: { CursorX: 1, CursorY: 1 } }, parts });
    sim.step();
    sim.set("ann.Use", 1);
    sim.step();
    expect([sim.signal("panel.User"), sim.signal("chair.Driver")]).toEqual(["ann", "ann"]);
  });

  test("egpHudToggle and Viewer connect players, and each change is an event", async () => {
    const sim = await drawnBy(
      `if (first()) { S:egpHudToggle() }
       event egpHudConnect(Screen:wirelink, Player:entity, On:number) { print(Screen == S, Player:name(), On) }`,
      { panel: { hud: true }, parts: { ann: VIEWER, bob: { ...VIEWER, at: [0, 99, 0] } } },
    );
    sim.set("panel.Viewer", "bob");
    sim.step();
    expect(sim.screens()[0].viewers).toEqual(["ann", "bob"]);
    sim.set("panel.Viewer", "");
    sim.step();
    expect(printedBy(sim).map((line) => line.replace(/\s+/g, " "))).toEqual(["1 ann 1", "1 bob 1", "1 bob 0"]);
  });
});

describe("limits", () => {
  test("text is cut at 512 bytes, and a polygon at 1,024 vertices", () =>
    expectTrue(
      `let T = S:egpText(1, "x":repeat(600), vec2()) let R = array() for (I = 1, 1100) { R[I] = vec2(I, 0) } S:egpPoly(2, R)`,
      ['T["text", string]:length() == 512', "S:egpVertices(2):count() == 1024"],
    ));

  test("a screen refuses vertices and frames beyond its totals, with a warning", async () => {
    const sim = await drawnBy(`let R = array() for (I = 1, 1024) { R[I] = vec2(I, 0) } S:egpPoly(1, R)
      for (I = 2, 17) { S:egpCopy(I, 1) } for (I = 1, 5) { S:egpSaveFrame(I) } print(S:egpNumObjects())`);
    expect(printedBy(sim)).toEqual(["16"]);
    expect(warningsOf(sim)).toEqual([expect.stringContaining("16384 vertices"), expect.stringContaining("not saved")]);
  });
});
