import { seededRandom } from "../../support/seeded-random";
import { EXPRESSIONS, LEAVES, PHRASES } from "./grammar";

const KINDS = Object.keys(LEAVES);
const STEPS = 3;
/** A step's second run meets whatever its first has cached or changed. */
const ROUNDS = 2;
const STATEMENTS_PER_STEP = 14;
const MAX_DEPTH = 4;

/** The productions that a phrase has at the depth limit, if some of its own would nest without end. */
const SHALLOW = { any: ["#number", "#vector", "#object", "#string", "#primitive"], statement: ["note(@any);"] };

/** Each step ends by recording its variables of these kinds. */
const OBSERVED = ["Number", "Vector", "Object", "Array", "Typed", "Any"];

const capitalised = (kind) => kind[0].toUpperCase() + kind.slice(1);

/**
 * Returns the source of a program's steps, and how many it has. Each statement is on a line of its own, and most are
 * in a `try`, so that a step goes on after an exception.
 */
export function randomProgram(seed) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  let names = 0;
  /** The prefixes of the variables in scope. QuickJS has other instructions for each kind of variable. */
  let scopes = ["module", "global"];

  function variable(kind) {
    if (kind === "any") return random() < 0.5 ? pick(["a", "b"]) : `${pick(scopes)}Any`;
    return pick(scopes) + capitalised(kind);
  }

  function production(symbol, depth) {
    if (!KINDS.includes(symbol)) return pick((depth >= MAX_DEPTH && SHALLOW[symbol]) || PHRASES[symbol]);
    // A value of the wrong kind tests the guards.
    if (random() < 0.02) return "@any";
    if (random() < 1.1 - depth / MAX_DEPTH) return pick(EXPRESSIONS[symbol]);
    if (random() < 0.6) return `@${symbol}`;
    const leaf = pick(LEAVES[symbol]);
    return symbol === "number" ? `(${leaf})` : leaf;
  }

  function expand(text, depth) {
    const fresh = [names++, names++];
    return text.replace(/##|#(\w+)|@(\w+)|\$([12])/g, (_, symbol, kind, name) => {
      if (kind) return variable(kind);
      if (name) return `v${fresh[name - 1]}`;
      if (!symbol) return "#";
      const nests = KINDS.includes(symbol) || symbol in SHALLOW;
      return expand(production(symbol, depth), depth + (nests ? 1 : 0));
    });
  }

  const initialisers = (prefix) =>
    [...KINDS.map((kind) => `${prefix}${capitalised(kind)} = ${pick(LEAVES[kind])}`), `${prefix}Any = null`].join(", ");

  function step() {
    scopes = ["module", "global", "local", "local", "hoisted"];
    const statements = Array.from({ length: STATEMENTS_PER_STEP }, () =>
      expand(`try { ${random() < 0.04 ? "#tampering" : "#statement"} } catch (error) { caught(error); }`, 0),
    );
    const variables = [...new Set(scopes)].flatMap((scope) => OBSERVED.map((kind) => scope + kind));
    statements.push(`try { note(a, b, ${variables.join(", ")}); } catch (error) { caught(error); }`);
    if (random() < 0.2) statements.push(expand("#fault", 1));
    const locals = [`let ${initialisers("local")};`, `var ${initialisers("hoisted")};`];
    return ["steps.push(function (a, b) {", ...locals, ...statements, "});"];
  }

  const variables = [`let ${initialisers("module")};`, `${initialisers("globalThis.global")};`];
  return {
    source: [...variables, ...Array.from({ length: STEPS }, step).flat()].join("\n"),
    steps: STEPS,
    rounds: ROUNDS,
  };
}
