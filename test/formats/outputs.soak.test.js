// Other programs read the command's JSON. The stored outputs show the fields that those programs may rely on.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project, start, tickchip } from "../support/cli";

const stored = (name) => JSON.parse(readFileSync(`test/formats/stored/version-1.${name}.json`, "utf8"));

/** Each leaf's path and type, such as `.chips.pilot.log[]: string`. */
function fieldsOf(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (Object(value) === value) return Object.entries(value).flatMap(([key, each]) => fieldsOf(each, `${path}.${key}`));
  return [`${path}: ${typeof value}`];
}

function lostFields(before, now) {
  const kept = new Set(fieldsOf(now));
  return [...new Set(fieldsOf(before))].filter((field) => !kept.has(field));
}

test("each command's --json still has every field of its stored output", async () => {
  const { files, outputs } = stored("outputs");
  const folder = project(files);
  for (const [command, output] of Object.entries(outputs)) {
    const { stdout } = await tickchip(folder, ...command.split(" "));
    expect(lostFields(output, JSON.parse(stdout)), command).toEqual([]);
  }
});

test("`tickchip serve` answers a stored client's requests with every field of the stored replies", async () => {
  const { scene, exchanges } = stored("serve");
  const server = start(project({ "a.scene.json": scene }), ["serve", "a.scene.json"]);
  server.child.stdin.end(exchanges.map(({ request }) => JSON.stringify(request)).join("\n"));
  await server.exit;
  const replies = server.output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(exchanges.flatMap(({ reply }, i) => lostFields(reply, replies[i]))).toEqual([]);
  expect(replies.map(({ ticks }) => ticks)).toEqual(exchanges.map(({ reply }) => reply.ticks));
  // The snapshot is from after a force of 50 has acted on 10 kg for 0.2 s.
  expect(replies[4].signals["base.vel.x"]).toBeCloseTo((50 / 10) * 0.2, 5);
});
