import { action, type Family } from "../action/action";
import { A_TO_H, flag, optional } from "../action/ports";
import { unary } from "../action/templates";

const [INPUTS, OUT] = [flag(...A_TO_H), flag("Out")];

const isOdd = (levels: boolean[]): boolean => levels.reduce((odd, level) => odd !== level);

export const LOGIC: Family = {
  not: unary("1 if A is off.", flag, flag, (a) => !a),
  and: action("1 if every input in use is on.", optional(INPUTS), OUT, (levels) => !levels.includes(false)),
  nand: action("1 if any input in use is off.", optional(INPUTS), OUT, (levels) => levels.includes(false)),
  or: action("1 if any input is on.", INPUTS, OUT, (levels) => levels.includes(true)),
  nor: action("1 if every input is off.", INPUTS, OUT, (levels) => !levels.includes(true)),
  xor: action("1 if the number of inputs that are on is odd.", INPUTS, OUT, isOdd),
  xnor: action("1 if the number of inputs that are on is even.", INPUTS, OUT, (levels) => !isOdd(levels)),
};
