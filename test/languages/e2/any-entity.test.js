import { expect, test } from "vitest";
import { Library } from "../../../runtime/languages/e2/compiler/linker";
import { withE2 } from "../../support/e2";

const FAMILIES = ["constraint", "entity", "find", "player", "prop", "ranger", "server"];

const TAME = { number: "1", string: '"a.mdl"', vector: "vec(1, 2, 3)", angle: "ang(1, 2, 3)", vector4: "vec4()" };
const WILD = { number: "(0 / 0)", string: '"[%"', vector: "vec(1 / 0)", angle: "ang(0 / 0)", vector4: "vec4(0 / 0)" };
const REST = { entity: "E", ranger: "R", array: 'array(E, 1, "s", R, vec())', table: "table(E, 1)" };

function callsWith(values) {
  const { shared } = Library;
  return [...shared.names]
    .flatMap((name) => shared.lookup(name))
    .filter((each) => FAMILIES.includes(shared.manualOf(each).family) && /^[a-z]\w*$/.test(each.name))
    .map(({ name, receiver, parameters }) => ({
      name,
      on: values[receiver],
      given: parameters.map((each) => values[each]),
    }))
    .filter(({ given }) => !given.includes(undefined))
    .map(({ name, on, given }) => `${on ? `(${on}):` : ""}${name}(${given.join(", ")})`);
}

const ENTITIES = {
  nothing: "noentity()",
  "the world": "world()",
  "the chip": "entity()",
  "the owner": "owner()",
  "a hologram": "holoCreate(1)",
  "a prop": 'propSpawn("models/odd.mdl", 0)',
  "another's body": 'findByName("theirs") ? find() : noentity()',
  "another's player": 'findPlayerByName("rival")',
};

test.each(Object.entries(ENTITIES))("no function faults on %s, whatever else it is given", async (_, entity) => {
  const calls = [WILD, TAME].flatMap((values) => callsWith({ ...values, ...REST }));
  const removes = (call) => /prop(Delete|Break|Dissolve)/.test(call);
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
});
