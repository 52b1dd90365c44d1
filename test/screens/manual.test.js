import { expect, test } from "vitest";
import { blocksIn } from "../support/manual";
import { simulate } from "../support/simulation";
import { itemsOf, sceneWith, VIEWER } from "./scene";

const block = (language) => blocksIn("docs/screens.md", language)[0];

test("the manual's gauge shows the height", async () => {
  const sim = await simulate(block("jsonc"), { files: { "gauge.e2": block("e2") } });
  sim.step();
  expect(itemsOf(sim)).toMatchObject([{ color: "#ff8800" }, { text: "Height 200" }]);
});

test("the manual's button counts a press", async () => {
  const parts = { ann: { ...VIEWER, inputs: { Use: 1 } } };
  const sim = await simulate(sceneWith({ chip: { on: "base", source: block("ts") } }, { parts }));
  sim.step(5);
  expect(itemsOf(sim)[1].text).toBe("Pressed 1");
});
