// reports/ describes the current code, and `npm run surface` rewrites it.
// released/ holds a copy of reports/ from each release. No command rewrites those copies, and nobody may edit them.
// To add a release: cp -r test/surface/reports test/surface/released/$(git rev-parse --short HEAD)
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { losses } from "./compare-reports";
import { currentReport, REPORT_NAMES } from "./current-reports";

const RELEASED = "test/surface/released";

test.each(REPORT_NAMES)("the %s report is what `npm run surface` would write", async (name) => {
  await expect(await currentReport(name)).toMatchFileSnapshot(`reports/${name}.txt`);
});

describe.each(readdirSync(RELEASED))("the release %s", (release) => {
  const names = readdirSync(`${RELEASED}/${release}`).map((file) => basename(file, ".txt"));

  test.each(names)("has nothing in its %s report that the current code lacks", async (name) => {
    const released = readFileSync(`${RELEASED}/${release}/${name}.txt`, "utf8");
    expect(losses(name, released, await currentReport(name))).toEqual([]);
  });
});
