import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { importsIn, stringLiteralsIn } from "../../runtime/languages/typescript/index";

const specifiersIn = (source) => importsIn(source).map(({ specifier }) => specifier);

test.each([
  'import "./a";',
  "import a, { b as c, from, type D } from './a'",
  'import * as from from "./a";',
  'import type { A } from "./a";\nprint((;',
  'export * from "./a";',
  'export type * as A from "./a";',
  'export { a } /* note */ from\n"./a";',
  "const { a } = await import(`./a`);",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the test's input is a template.
  'print(`from "./b" ${{ a: await import("./a") }.a} import "./c"`);',
  'const quote = /[/"`]/, half = 1 / 2; import "./a"; const third = 1 / 3;',
  '/** @import { A } from "./a" */',
  '/** @type {import("./a").A} */ let a;',
])("%j imports ./a and nothing else", (source) => expect(specifiersIn(source)).toEqual(["./a"]));

test.each([
  '// import "./a"',
  '/* import "./a" */',
  "print(\"import './a'\")",
  'Array.from("./a")',
  'a.import("./a"), { import: "./a" }, import.meta',
])("%j imports nothing", (source) => expect(specifiersIn(source)).toEqual([]));

test.each(['import("./" + name)', 'import { A } from "./a;', "import { A }", '`\nimport "./a"', '/*\nimport "./a"'])(
  "%j may import a path that cannot be read from the text",
  (source) => expect(specifiersIn(source)).toEqual([undefined]),
);

test.each(["runtime/languages", "scripts"])(
  "the imports and their lines in %s are those that TypeScript finds",
  (folder) => {
    const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".ts"));
    expect(paths).not.toEqual([]);
    for (const path of paths) {
      const source = readFileSync(join(folder, path), "utf8");
      const expected = ts
        .createSourceFile(path, source, ts.ScriptTarget.Latest)
        .statements.flatMap(({ moduleSpecifier }) => moduleSpecifier ?? [])
        .map(({ text, end }) => ({ specifier: text, line: source.slice(0, end).split("\n").length }));
      expect(importsIn(source), path).toEqual(expected);
    }
  },
);

test("the string literals of a module include the sections of its templates, but no comment", () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the test's input is a template.
  const source = "f('a\\'', /\"/, `b${g(\"c\")}d`) // 'e'";
  expect(stringLiteralsIn(source).map(({ value }) => value)).toEqual(["a\\'", "b", "c", "d"]);
});

test("in any text, each string literal is at its reported offset", () => {
  const fragment = fc.constantFrom(..."\"'`/*\\{}[]( a\n", "${", "import", "from");
  const property = fc.property(fc.array(fragment, { maxLength: 20 }), (fragments) => {
    const source = fragments.join("");
    importsIn(source);
    for (const { offset, value } of stringLiteralsIn(source)) expect(source.startsWith(value, offset)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
