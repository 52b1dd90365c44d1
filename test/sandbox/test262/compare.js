import { ChipEngine, StockEngine } from "./engines";
import { PASS } from "./suite";

/** The globals that runtime/guest/main.ts deletes. */
const REMOVED = ["SharedArrayBuffer", "WeakRef", "FinalizationRegistry"];

/** Tests that meet a limit or a global of a chip: the test's path, the chip's outcome, and the reason. */
const KNOWN = [
  [
    /RegExp\/(CharacterClassEscapes|property-escapes)\/|sm\/String\/replace-math/,
    /^memory fault/,
    "a chip has at most 64 MB",
  ],
  [/dynamic-import\/await-import-evaluation/, /^fuel fault/, "a chip's clock does not advance during a run"],
  [/Function\/S15\.3\.2\.1_A3_T14/, /SyntaxError/, "the script API has a global named body"],
  [/tco|sm\/extensions\/recursion/, /^stack fault/, "a stack overflow is a fault"],
];

/** The reason why a chip is meant to differ in a case, if there is one. */
function reasonFor({ path, features, source }, inChip) {
  const removed = REMOVED.find((name) => features.includes(name) || source.includes(name));
  if (removed && inChip !== PASS) return `a chip has no ${removed}`;
  return KNOWN.find(([paths, outcome]) => paths.test(path) && outcome.test(inChip))?.[2];
}

/**
 * Runs the tests at `paths` in both engines, and prints each case whose outcomes differ, and then the totals. Returns the
 * number of differences that have no known reason.
 */
export async function compareEngines(suite, paths, print) {
  const [chip, stock] = [await ChipEngine.start(), new StockEngine()];
  const totals = { cases: 0, chip: 0, stock: 0 };
  const reasons = new Map();
  for (const path of paths) {
    for (const each of suite.casesOf(path)) {
      const [inChip, inStock] = [await suite.run(chip, each), await suite.run(stock, each)];
      totals.cases++;
      totals.chip += inChip === PASS;
      totals.stock += inStock === PASS;
      if (inChip === inStock) continue;
      const reason = reasonFor(each, inChip) ?? "unexplained";
      reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
      print(`${path} (${each.mode}): ${reason}\n  chip:  ${inChip}\n  stock: ${inStock}`);
    }
  }
  print(
    `Files: ${paths.length}. Cases: ${totals.cases}. A chip passes ${totals.chip}, and stock QuickJS ${totals.stock}.`,
  );
  if (reasons.size === 0) print("No case differs.");
  for (const [reason, count] of reasons) print(`${String(count).padStart(6)} differ: ${reason}`);
  return reasons.get("unexplained") ?? 0;
}
