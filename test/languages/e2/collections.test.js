import { describe, expect, test } from "vitest";
import { valueInE2 } from "../../support/e2";

/** Each case is some statements, an expression, and the string or number that it should evaluate to. */
function check(cases) {
  test.each(cases)("%s; %s", async (statements, expression, expected) => {
    expect(await valueInE2(typeof expected, expression, statements)).toBe(expected);
  });
}

/** Writes text as an E2 string literal. */
const quoted = JSON.stringify;

describe("arrays", () => {
  const R = "let R = array(10, 20, 30)\n";
  check([
    [R, "R[2.9, number] + R[4, number]", 20],
    [R, "R[1, string]", ""],
    [`${R}R:pushString("x")\nR:unshiftNumber(5)\nR:insertNumber(3, 15)`, 'R:concat(" ")', "5 10 15 20 30 x"],
    [R, "R:popNumber() - R:shiftNumber() + R:count()", 21],
    [`${R}R:remove(2)`, 'R:concat(",")', "10,30"],
    [R, "R:remove(0) + R:remove(4)", 0],
    [`${R}R:unset(2)`, "R:exists(2) + R[3, number]", 30],
    [`${R}R[-1, number] = 4\nR:clear()`, "R:count() + R:exists(-1)", 0],
    [`${R}R[1000000000, number] = 1`, "R:count() + R:sum()", 64],
    [`${R}let C = R:clone()\nC[1, number] = 0`, "R[1, number]", 10],
    [R, 'R:concat("-", 2) + R:concat(1, 2) + R:concat(9)', "20-301020"],
    [R, "R:add(array(4)):concat() + R:merge(array(4)):concat()", "102030442030"],
    [
      'let R = array(3, "7", -1)',
      "array(R:min(), R:minIndex(), R:max(), R:maxIndex(), R:average()):concat()",
      "-13723",
    ],
    ["let R = array(1, vec(1, 2, 3))", "R:indexOf(vec(1, 2, 3)) * 10 + R:indexOf(ang(1, 2, 3))", 20],
    ['let S = 0\nforeach (I, V:number = array(1, 2, "x", 4)) { S += I * V }', "S", 5],
    ["", 'array(1, "a", vec(0.5, 1234567, 3)):toString()', 'array(1, "a", vec(0.5,1.23457e+06,3))'],
  ]);
});

describe("tables", () => {
  const T = 'let T = table(1, "b", 3)\nT["k", number] = 9\n';
  check([
    [T, "T:count() * 10 + T:ncount()", 43],
    [T, 'T[2, number] + T["1", number] + T["k", number]', 9],
    [`${T}T:insertNumber(2, 7)\nT:remove(1)\nT:pushString("z")`, "T:concat()", "7b3z"],
    [T, "T:popString() + T:removeString(2) + T:concat()", "b13"],
    [T, "T:keys():concat() + T:values():concat() + T:typeidsArray():concat()", "123k1b39nsn"],
    [T, "T:max() * 10 + T:minIndex()", 31],
    [T, 'T:clipToTypeid("n"):concat()', "13"],
    [T, "T:difference(table(0)):concat() + T:intersect(table(0)):concat()", "b31"],
    [T, 'T:add(table("k" = 1))["k", number] * 10 + T:merge(table("k" = 1))["k", number]', 91],
    [T, 'T:flip()[9, string] + invert(T)["9", string]', "kk"],
    [`${T}let S = 0\nforeach (K:number, V:number = T) { S += K * V }`, "S", 10],
    [
      `${T}T["me", table] = T\nlet C = T:clone()\nC["k", number] = 2`,
      'C["me", table]["k", number] + T["k", number]',
      11,
    ],
    ["", "(table() ? 1 : 0) + (table(0) ? 2 : 0) + (array() ? 4 : 0)", 6],
    ["", "table(vec(1, 2, 3), table(4)):toString()", "1\t=\t[1,2,3]\n2:\n\t\t1\t=\t4\n"],
  ]);
});

describe("JSON", () => {
  check([
    ["", 'jsonEncode(table("a" = array(1, "x"), "v" = vec(1, 2, 3)))', '{"a":[1,"x"],"v":"[1 2 3]"}'],
    ["", "jsonEncode(table(2 = 5))", '{"2":5}'],
    [
      `let T = jsonDecode(${quoted('{"3":[true,null,4]}')})[3, table]`,
      "T:count() * 10 + T[1, number] + T[3, number]",
      25,
    ],
    [`let T = jsonDecode(${quoted('["{1 2 3}"]')})`, "T[1, angle]:yaw()", 2],
    [`let T = jsonDecode(${quoted('["\\u00e9\\ud83d\\ude00"]')})`, "T[1, string]:length()", 6],
    ["", 'jsonDecode("[1,"):count()', 0],
    ["let T = table()\nT[1, table] = T", "jsonEncode(T) + jsonError()", "Cannot encode a table with cyclic references"],
  ]);
});

describe("vON", () => {
  check([
    ["", 'vonEncode(array(4, 5, "a", vec(1, 2, 3)))', "n4;5;'a\"v1,2,3;"],
    ["", "vonEncode(table(7))", `~'ntypes":{'n"}'s":{}'n":{n7}'size":n1;'stypes":{}`],
    [`let R = array(${quoted('a"b')}, ${quoted("c\\")}, "", -1.5)`, "vonDecode(vonEncode(R)):concat()", 'a"bc\\-1.5'],
    ['let T = vonDecodeTable(vonEncode(table("t" = table(5 = vec2(1, 2)))))', 'T["t", table][5, vector2]:y()', 2],
    ["", 'vonDecode("n1;{n2"):count() + (vonError() ? 10 : 0)', 10],
  ]);
});
