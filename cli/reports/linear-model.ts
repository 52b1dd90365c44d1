import {
  formatNumber,
  formatPole,
  type LinearModel,
  type LqrDesign,
  type Pole,
  zeroIfTiny,
} from "../../runtime/control/index";
import { alignColumns } from "./table";

function table(
  title: string,
  columns: readonly string[],
  names: readonly string[],
  rows: readonly (readonly number[])[],
): string {
  const cells = [
    [title, ...columns],
    ...rows.map((row, i) => [`  ${names[i]}`, ...row.map((value) => formatNumber(value, 5))]),
  ];
  return alignColumns(cells, 2).join("\n");
}

const poleList = (title: string, poles: readonly Pole[]): string =>
  `${title}, in 1/s: ${poles.map(formatPole).join(", ")}`;

export function describeModel({ dt, states, inputs, x0, u0, A, B, poles, drift, error }: LinearModel): string {
  return [
    `x′ = A·x + B·u over one tick of ${formatNumber(dt, 6)} s. The estimated error is ${formatNumber(100 * error, 2)}%.`,
    table(
      "States",
      ["value", "drift"],
      states,
      x0.map((value, i) => [value, drift[i]].map(zeroIfTiny)),
    ),
    table(
      "Inputs",
      ["value"],
      inputs,
      u0.map((value) => [value]),
    ),
    table("A", states, states, A),
    table("B", inputs, states, B),
    poleList("Poles", poles),
  ].join("\n\n");
}

export function describeDesign(design: LqrDesign): string {
  const { states, inputs, K, closedLoopPoles, delays } = design;
  const delay = Math.max(...delays);
  return [
    describeModel(design),
    table("K", states, inputs, K),
    poleList("Closed-loop poles", closedLoopPoles),
    ...(delay ? [`The sensors are up to ${delay} ticks late, so K applies to the state that the model predicts.`] : []),
  ].join("\n\n");
}
