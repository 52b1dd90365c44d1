import { expect, test } from "vitest";
import { manualOf } from "../../../runtime/languages/e2/analysis/manuals";
import { Library } from "../../../runtime/languages/e2/compiler/linker";
import { withE2 } from "../../support/e2";

const FAMILIES = ["bone", "constraint", "entity", "find", "player", "prop", "ranger", "server"];

const ORDINARY = { number: "1", string: '"a.mdl"', vector: "vec(1, 2, 3)", angle: "ang(1, 2, 3)", vector4: "vec4()" };
const EXTREME = {
  number: "(0 / 0)",
  string: '"[%"',
  vector: "vec(1 / 0)",
  angle: "ang(0 / 0)",
  vector4: "vec4(0 / 0)",
};
const OTHER_VALUES = {
  entity: "E",
  bone: "E:bone(0)",
  ranger: "R",
  array: 'array(E, 1, "s", R, vec())',
  table: "table(E, 1)",
};

function callsWith(values) {
  const { shared } = Library;
  return [...shared.names]
    .flatMap((name) => shared.lookup(name))
    .filter((each) => FAMILIES.includes(manualOf(each).family) && /^[a-z]\w*$/.test(each.name))
    .map(({ name, receiver, parameters }) => ({
      name,
      target: values[receiver],
      args: parameters.map((each) => values[each]),
    }))
    .filter(({ args }) => !args.includes(undefined))
    .map(({ name, target, args }) => `${target ? `(${target}):` : ""}${name}(${args.join(", ")})`);
}

const ENTITIES = {
  "an invalid entity": "noentity()",
  "the world": "world()",
  "the chip": "entity()",
  "the owner": "owner()",
  "a hologram": "holoCreate(1)",
  "a prop": 'propSpawn("models/odd.mdl", 0)',
  "another owner's body": 'findByName("theirs") ? find() : noentity()',
  "another owner's player": 'findPlayerByName("rival")',
};

test.each(Object.entries(ENTITIES))(
  "no function faults on %s, with ordinary or extreme arguments",
  async (_, entity) => {
    const calls = [EXTREME, ORDINARY].flatMap((values) => callsWith({ ...values, ...OTHER_VALUES }));
    const removes = (call) => /prop(Delete|Break|Dissolve)|:remove\(/.test(call);
    const ordered = [...calls.filter((call) => !removes(call)), ...calls.filter(removes), ...calls];
    const sim = await withE2(`E = ${entity}, R = E:eyeTrace()\n${ordered.join("\n")}`, {
      bodies: { theirs: { sphere: 5, pos: [50, 0, 5], owner: "rival" } },
      parts: { rival: { type: "player", at: [0, 100, 0], owner: "rival" } },
      chip: { quota: { load: 100_000_000 } },
    });
    expect(calls.length).toBeGreaterThan(700);
    const fault = sim.report().chips.chip?.fault;
    expect(fault && `${ordered[fault.line - 2]}: ${fault.message}`).toBeUndefined();
    sim.step(3);
  },
);
