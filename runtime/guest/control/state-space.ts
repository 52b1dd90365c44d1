/** Checks the models and the lists that state feedback and the Kalman filter take. */
import { checkFinite } from "./checks";
import type { Matrix } from "./matrices";

/** `each` names what the list has one number for. */
export function checkList(list: unknown, subject: string, length: number, each: string): readonly number[] {
  if (!Array.isArray(list) || list.length !== length)
    throw new TypeError(
      `${subject} must be a list with one number for each ${each}, ${length} in all, not ${Array.isArray(list) ? list.length : list}`,
    );
  for (let i = 0; i < length; i++) if (!Number.isFinite(list[i])) checkFinite(list[i], `${subject}[${i}]`);
  return list;
}

/** Returns a copy. Without `columns`, the first row sets their number. */
export function checkMatrix(rows: unknown, name: string, each: string, columns?: number): Matrix {
  if (!Array.isArray(rows) || !Array.isArray(rows[0]) || rows[0].length === 0)
    throw new TypeError(`The model needs ${name} as a list of rows, as "tickchip lqr --json" prints it`);
  return rows.map((row, i) => [...checkList(row, `${name}[${i}]`, columns ?? rows[0].length, each)]);
}

/** Returns a copy of the list, or `fallback` in every place if there is none. */
export const listOr = (fallback: number, list: unknown, subject: string, length: number, each: string): number[] =>
  list === undefined ? new Array(length).fill(fallback) : [...checkList(list, subject, length, each)];

export function indexOfState(states: readonly string[] | undefined, name: string): number {
  const index = states?.indexOf(name) ?? -1;
  if (index < 0)
    throw new TypeError(`The model has no state "${name}". Its states are: ${states?.join(", ") ?? "not named"}`);
  return index;
}

export function indexesOfStates(states: readonly string[] | undefined, names: unknown, subject: string): number[] {
  if (!Array.isArray(names)) throw new TypeError(`${subject} must be a list of the names of states`);
  return names.map((name) => indexOfState(states, name));
}

/** The same angle within ±180°. */
export const shortestTurn = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);
