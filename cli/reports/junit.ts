import { element, escapeXml } from "./xml";

export interface TestCase {
  readonly name: string;
  /** A `failure` is a missed expectation. An `error` prevented the check. */
  readonly problem?: { readonly kind: "failure" | "error"; readonly message: string };
}

/** One variation of one scene. */
export interface TestSuite {
  readonly name: string;
  readonly file: string;
  readonly seconds: number;
  readonly cases: readonly TestCase[];
}

function totals(suites: readonly TestSuite[]): Record<string, number | string> {
  const cases = suites.flatMap((suite) => suite.cases);
  const countOf = (kind: string): number => cases.filter(({ problem }) => problem?.kind === kind).length;
  const time = suites.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  return { tests: cases.length, failures: countOf("failure"), errors: countOf("error"), time };
}

export function junitReport(suites: readonly TestSuite[]): string {
  const lines = (items: string[], indent: string): string =>
    `${items.map((item) => `\n${indent}  ${item}`).join("")}\n${indent}`;
  const suiteElements = suites.map((suite) => {
    const cases = suite.cases.map(({ name, problem }) =>
      element(
        "testcase",
        { name, classname: suite.name, file: suite.file },
        problem && element(problem.kind, { message: problem.message.split("\n")[0] }, escapeXml(problem.message)),
      ),
    );
    return element("testsuite", { name: suite.name, ...totals([suite]) }, lines(cases, "  "));
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", { name: "tickchip", ...totals(suites) }, lines(suiteElements, ""))}\n`;
}
