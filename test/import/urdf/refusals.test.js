import { expect, test } from "vitest";
import { importScene, SceneError } from "../../../runtime/index";
import { inertial, joint, link, meshRobot, pendulum, robot } from "./fixtures.js";

const [A, B] = [link("a"), link("b")];
const hinge = (name, parent, child, ...content) => joint(name, "revolute", parent, child, ...content);
const LAUGHS = Array.from({ length: 30 }, (_, i) => `<!ENTITY e${i + 1} "&e${i};&e${i};">`).join("");

test.each([
  ["an empty file", "", /^r.urdf: The file is empty/],
  ["another kind of file", "solid part", /neither a URDF file/],
  ["an SDF file", '<sdf version="1.6"><model/></sdf>', /^r.urdf:1:1: This is an SDF file/],
  ["a cut file", robot(A, B).slice(0, -12), /ends inside the <link> of line 4. It is cut short/],
  ["a missing end tag", robot('<link name="a">', "<inertial>", "</link>"), /^r.urdf:4:1: <inertial> is not closed/],
  ["curly quotes", robot("<link name=“a”/>"), /:3:1: The attribute "name" of <link> has no value in straight quotes/],
  ["an oversized file", robot(" ".repeat(8 << 20)), /larger than the limit of 8 MB/],
  ["deep nesting", robot("<a>".repeat(100_000)), /nested more than 256 deep/],
  ["too many links", robot(...Array.from({ length: 2001 }, (_, i) => link(`l${i}`))), /at most 2000 links/],
  [
    "entities",
    `<!DOCTYPE robot [<!ENTITY e0 "ha">${LAUGHS}]><robot name="&e30;">${A}</robot>`,
    /declares XML entities/,
  ],
  [
    "an external entity",
    `<!DOCTYPE r [\n<!ELEMENT r ANY>\n<!ENTITY e SYSTEM "other.txt">]><robot>${A}</robot>`,
    /declares XML entities/,
  ],
  [
    "a Xacro macro",
    robot('<xacro:include filename="arm.xacro"/>'),
    /:3:1: This is a Xacro file.*xacro robot.urdf.xacro > robot.urdf/,
  ],
  ["a Xacro expression", robot(link("a", inertial(`$\{mass}`))), /This is a Xacro file/],
  ["no links", robot(), /has no <link>/],
  ["two links of one name", robot(A, A), /:4:1: There is already a link "a", on line 3/],
  ["a cycle of links", robot(A, B, hinge("j", "a", "b"), hinge("k", "b", "a")), /:6:1: The joint "k" closes a cycle/],
  ["a link that is its own parent", robot(A, hinge("j", "a", "a")), /closes a cycle/],
  [
    "a link with two parents",
    robot(A, B, hinge("j", "a", "b"), hinge("k", "a", "b")),
    /child of both joint "j" and joint "k"/,
  ],
  [
    "a misspelt link",
    robot(A, link("forearm"), hinge("j", "a", "forarm")),
    /"forarm", which is no link. Did you mean "forearm"/,
  ],
  ["a misspelt type", robot(A, B, joint("j", "revolve", "a", "b")), /unknown type "revolve".*revolute/],
  [
    "a decimal comma",
    robot(link("a", inertial("0,5"))),
    /"value" of <mass> must be a number, not "0,5". The decimal mark/,
  ],
  ["a missing number", robot(A, B, hinge("j", "a", "b", '<origin xyz="0 1"/>')), /"xyz" of <origin> must be 3 numbers/],
  ["an endless length", robot(A, B, hinge("j", "a", "b", '<origin xyz="0 1e999 0"/>')), /must be within ±1000/],
])("%s is refused with its cause", async (_, text, message) => {
  const error = await importScene(text, { path: "r.urdf" }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SceneError);
  expect(error.message).toMatch(message);
});

test("a file that is cut at any byte before its end is refused", async () => {
  const text = pendulum().trimEnd();
  for (let length = 0; length < text.length; length++)
    await expect(importScene(text.slice(0, length)), `${length} bytes`).rejects.toThrow(SceneError);
});

test("encodings, line endings and NUL bytes do not change the scene", async () => {
  const text = pendulum().replaceAll("rod", "tigé");
  const expected = await importScene(text);
  for (const bytes of [
    Buffer.from(`\ufeff${text}`),
    Buffer.from(`\ufeff${text}`, "utf16le"),
    Buffer.from(text.replaceAll("\n", "\r\n"), "latin1"),
    Buffer.from(`\n<!-- a -- comment -->\n${text}\0\0`),
  ])
    expect(await importScene(bytes)).toEqual(expected);
});

test("a misspelt option, and a reader that returns a promise, are errors", async () => {
  await expect(importScene(pendulum(), { file: {} })).rejects.toThrow(/no option "file".*"files"/);
  await expect(importScene(meshRobot("a.stl"), { files: async () => "" })).rejects.toThrow(/not a promise/);
});
