/** The weights that apply until the user types others. */
import type { LinearModel } from "../../runtime/control/index";

/** The default weights put a double integrator's fast pole near this speed, in 1/s. */
const BANDWIDTH = 10;

/** Whether each state has a path from an input, through the entries of B and A that are not zero. */
function reachableStates({ A, B }: LinearModel): boolean[] {
  const reached = B.map((row) => row.some((entry) => entry !== 0));
  const queue = [...reached.keys()].filter((i) => reached[i]);
  for (const from of queue)
    for (const [to, row] of A.entries())
      if (!reached[to] && row[from] !== 0) {
        reached[to] = true;
        queue.push(to);
      }
  return reached;
}

/**
 * A state's weight is 1, or 0 if no input reaches the state. For ẍ = b·u with unit weights on x and ẋ, the fast
 * closed-loop pole is near −b/√r. So an input's weight is (b / BANDWIDTH)², rounded to a power of ten.
 */
export function defaultWeights(model: LinearModel): Map<string, number> {
  const { states, inputs, B, dt } = model;
  const reached = reachableStates(model);
  const inputWeight = (j: number): number => {
    const b = Math.hypot(...B.map((row) => row[j])) / dt;
    return b > 0 ? Number(`1e${Math.round(2 * Math.log10(b / BANDWIDTH))}`) : 1;
  };
  return new Map([
    ...states.map((state, i) => [state, Number(reached[i] || !reached.includes(true))] as const),
    ...inputs.map((input, j) => [input, inputWeight(j)] as const),
  ]);
}
