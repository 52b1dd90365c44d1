import { expect, test } from "vitest";
import { formatNumber } from "../../editor/widgets/number-text";

test("only zero is shown as zero", () => {
  const values = [0, -0, 0.004, -0.0123, 3.14e-7, 0.5, 12345.6];
  expect(values.map(formatNumber)).toEqual(["0.00", "0.00", "0.0040", "-0.012", "3.1e-7", "0.50", "12346"]);
});
