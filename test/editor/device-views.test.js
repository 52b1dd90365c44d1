import { expect, test } from "vitest";
import { viewDevices } from "../../runtime/inspect/index";
import { DT, SPACE, simulate } from "../support/simulation";

test.each([{ type: "seat", loose: true }, { type: "hoverball" }, { type: "wireHoverball" }])(
  "a $type that moves freely is drawn at its body, and not at its mount",
  async (part) => {
    const sim = await simulate({ world: SPACE, parts: { part: { ...part, at: [0, 0, 100] } } });
    sim.set("part.vel", [200, 0, 0]);
    sim.step(10);
    const [x] = viewDevices(sim)[0].pos;
    expect(x).toBeCloseTo(sim.signal("part.pos.x"), 3);
    // A hoverball damps its motion.
    expect(x).toBeGreaterThan(200 * DT);
  },
);
