import { element, escaped } from "./xml";

export interface Case {
  readonly name: string;
  /** An expectation that was missed, or something that kept it from being checked. */
  readonly problem?: { readonly kind: "failure" | "error"; readonly message: string };
}

/** One run of one scene. */
export interface Suite {
  readonly name: string;
  readonly file: string;
  readonly seconds: number;
  readonly cases: readonly Case[];
}

function tally(suites: readonly Suite[]): Record<string, number | string> {
  const cases = suites.flatMap((suite) => suite.cases);
  const counted = (kind: string): number => cases.filter(({ problem }) => problem?.kind === kind).length;
  const time = suites.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  return { tests: cases.length, failures: counted("failure"), errors: counted("error"), time };
}

export function junitReport(suites: readonly Suite[]): string {
  const lines = (items: string[], indent: string): string =>
    `${items.map((item) => `\n${indent}  ${item}`).join("")}\n${indent}`;
  const written = suites.map((suite) => {
    const cases = suite.cases.map(({ name, problem }) =>
      element(
        "testcase",
        { name, classname: suite.name, file: suite.file },
        problem && element(problem.kind, { message: problem.message.split("\n")[0] }, escaped(problem.message)),
      ),
    );
    return element("testsuite", { name: suite.name, ...tally([suite]) }, lines(cases, "  "));
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", { name: "tickchip", ...tally(suites) }, lines(written, ""))}\n`;
}
