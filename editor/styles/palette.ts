import type { Theme } from "../storage/preferences";

export const THEME_COLOURS: Record<Theme, { sky: number; ground: string; grid: string; groundLight: number }> = {
  dark: { sky: 0x161d29, ground: "#2a3444", grid: "#4b5b74", groundLight: 0x3a4252 },
  light: { sky: 0xdce8f5, ground: "#c3ccd6", grid: "#97a4b4", groundLight: 0x9aa3ae },
};

export const MATERIAL_COLOURS: Readonly<Record<string, number>> = {
  wood: 0xb98a55,
  concrete: 0x8b909a,
  stone: 0x8b909a,
  brick: 0xa85a44,
  grass: 0x5f9455,
  dirt: 0x7d6146,
  sand: 0xcdb884,
  mud: 0x57432f,
  slime: 0x6fae3c,
  flesh: 0xd99a86,
  ice: 0xb4dff0,
  glass: 0xa6d5dd,
  gold: 0xe0b83c,
  lead: 0x59606e,
  rubber: 0x3c4048,
  rubbertire: 0x3c4048,
};

export const COLOURS = {
  moving: 0xf2a93b,
  frozen: 0x7385a3,
  asleep: 0x5566aa,
  ghost: 0xb58cff,
  selected: 0x2f9bff,
  force: 0xff5252,
  torque: 0xd052ff,
  beam: 0xff4d6a,
  beamMiss: 0x8fa0b5,
  centre: 0xffd400,
  contact: 0x19c37d,
  bounds: 0x2fb8d6,
  trail: 0x2f9bff,
  axis: 0xd052ff,
  limit: 0xff3030,
  knob: 0x00c2a8,
};
