import type { Action, Family } from "../action/action";
import { number } from "../action/ports";
import { binary, unary } from "../action/templates";
import { toBits } from "../lua/numbers";

const bitwise = (description: string, law: (a: number, b: number) => number): Action =>
  binary(description, number, number, (a, b) => law(toBits(a), toBits(b)) | 0);

export const BITWISE: Family = {
  bnot: unary("A with each of its 32 bits inverted.", number, number, (a) => ~toBits(a)),
  band: bitwise("The bits that are set in both A and B.", (a, b) => a & b),
  bor: bitwise("The bits that are set in A or B.", (a, b) => a | b),
  bxor: bitwise("The bits in which A and B differ.", (a, b) => a ^ b),
  bshl: bitwise("A, shifted left by B bits.", (a, b) => a << b),
  bshr: bitwise("A, shifted right by B bits. Zeros enter on the left.", (a, b) => a >>> b),
};
