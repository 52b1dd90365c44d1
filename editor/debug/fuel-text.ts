import type { Profile } from "../../runtime/debug/index";

export const ticksOf = ({ from, to }: Profile): number => Math.max(1, to - from);

export const formatFuel = (fuel: number): string =>
  fuel.toLocaleString("en", { maximumFractionDigits: fuel < 10 ? 2 : 0 });
