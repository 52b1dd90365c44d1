import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderScreen } from "../../cli/reports/screen-svg";
import { project, tickchip } from "../support/cli";
import { IS_SOAK } from "../support/soak";
import { drawnBy, e2Chip, sceneWith } from "./scene";

test("any bytes stay text, and the picture refers to nothing else", async () => {
  const sim = await drawnBy(`let All = "" for (I = 0, 255) { All += toChar(I) }
    S:egpText(1, All, vec2()) S:egpText(2, "</text><image href=\\"x\\"/>&", vec2()) S:egpFont(2, "\\"/><a>")
    S:egpBox(3, vec2(10, 20), vec2(4, 2)) S:egpMaterial(3, "http://x/y.png")`);
  const svg = renderScreen(sim.screens()[0]);
  expect(svg.match(/<[^ >]+/g).join("")).toBe("<svg<title</title<rect<text</text<text</text<polygon</svg");
  expect(svg).not.toMatch(/[^\P{Cc}\n]|&(?!#\d+;)|y\.png/u);
  expect(svg).toContain('points="8,19 12,19 12,21 8,21"');
});

test.runIf(IS_SOAK)("run --screens writes each screen, and an instance's in a folder", async () => {
  const { world, ...unit } = sceneWith({ chip: e2Chip('S:egpText(1, "Hello", vec2())') });
  const scene = {
    version: 1,
    world,
    ...unit,
    prefabs: { unit },
    instances: { a: { of: "unit", pos: [0, 99, 0] } },
  };
  const folder = project({ "a.scene.json": JSON.stringify(scene), taken: "" });
  const run = (out) => tickchip(folder, "run", "a.scene.json", "--ticks", "1", "--screens", out);
  expect((await run("out/new")).code).toBe(0);
  expect(existsSync(join(folder, "out/new/panel.svg"))).toBe(true);
  expect(readFileSync(join(folder, "out/new/a/panel.svg"), "utf8")).toContain(">Hello</text>");
  expect(await run("taken")).toMatchObject({ code: 2, stderr: expect.stringContaining("taken") });
});
