// Compares two versions of a declaration file by structure, so a type that is not exported may be renamed or inlined.
import ts from "typescript";

const { TypeFlags, SymbolFlags, SignatureKind, TypeFormatFlags } = ts;

// The direction in which a value crosses the API. A parameter reverses the direction.
// A value of an exported type can cross in either direction.
const [TO_USER, FROM_USER, EITHER] = [1, -1, 0];

function exportsOf(texts) {
  const options = { strict: true, lib: ["lib.es5.d.ts"], types: [] };
  const host = ts.createCompilerHost(options);
  // The extra export makes a file of globals a module, which exports each of its declarations.
  const files = new Map(texts.map((text, i) => [`/${i}.d.ts`, `${text}\nexport type Module = never;`]));
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...files.keys()], options, host);
  const checker = program.getTypeChecker();
  const resolved = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const modules = Array.from(files.keys(), (path) => {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)));
    return new Map(symbols.map((symbol) => [symbol.name, resolved(symbol)]));
  });
  return { checker, modules };
}

const hasModifier = (node, flag) => Boolean(node && ts.getCombinedModifierFlags(node) & flag);
const isOptional = ({ flags }) => Boolean(flags & SymbolFlags.Optional);
const isPublic = (node) => !hasModifier(node, ts.ModifierFlags.NonPublicAccessibilityModifier);
const isReadonly = ({ flags, valueDeclaration }) =>
  hasModifier(valueDeclaration, ts.ModifierFlags.Readonly) ||
  (flags & SymbolFlags.Accessor) === SymbolFlags.GetAccessor;
const membersOf = (union) => (union.isUnion() ? union.types : [union]);

/** Whether a type is a class or an interface of the report, with any type arguments. The standard library is no module. */
const isDeclaredInReport = ({ symbol }) =>
  Boolean(symbol?.flags & (SymbolFlags.Class | SymbolFlags.Interface)) &&
  ts.isExternalModule(symbol.declarations[0].getSourceFile());

/** These are compared by their type arguments, because each `then` returns a new type, without end. */
const PROMISES = ["Promise", "PromiseLike"];

function firstProblem(items, problemOf) {
  for (const [i, item] of items.entries()) {
    const problem = problemOf(item, i);
    if (problem) return problem;
  }
  return undefined;
}

/** Returns undefined if any candidate has no problem, and otherwise the first candidate's problem. */
function problemUnlessAnyFits(candidates, problemOf) {
  const problems = candidates.map(problemOf);
  return problems.every(Boolean) ? (problems[0] ?? " is gone") : undefined;
}

const withPath = (path, problem) => problem && path + problem;

/** Each method returns the first problem that it finds, as text that follows a path, or undefined. */
class TypeComparer {
  #results = new Map();

  /** The symbols of the released interfaces and classes that this comparer has seen the API give to the user. */
  received = new Set();

  /** The user passes values of the `apiMade` types back to the API but never creates them, so they may gain members. */
  constructor(checker, apiMade = new Set()) {
    this.checker = checker;
    this.apiMade = apiMade;
  }

  compare(released, current, direction) {
    if (released === current) return undefined;
    if (isDeclaredInReport(released)) {
      if (direction === TO_USER) this.received.add(released.symbol);
      else if (this.apiMade.has(released.symbol)) return this.compare(released, current, TO_USER);
    }
    const key = `${released.id} ${current.id} ${direction}`;
    if (!this.#results.has(key)) {
      // A recursive type reaches this pair again, so the pair counts as compatible while it is being compared.
      this.#results.set(key, undefined);
      this.#results.set(key, this.#compareByKind(released, current, direction));
    }
    return this.#results.get(key);
  }

  #text(type) {
    return this.checker.typeToString(type, undefined, TypeFormatFlags.InTypeAlias | TypeFormatFlags.NoTruncation);
  }

  #compareByKind(released, current, direction) {
    const { checker } = this;
    const changed = () => ` changed from ${this.#text(released)} to ${this.#text(current)}`;
    const both = (flags) => released.flags & flags && current.flags & flags;
    if (direction === FROM_USER && current.flags & (TypeFlags.Any | TypeFlags.Unknown)) return undefined;
    if (direction === TO_USER && released.flags & TypeFlags.Void) return undefined;
    if (released.isUnion() || current.isUnion()) return this.#compareUnions(released, current, direction);
    if (both(TypeFlags.TypeParameter)) {
      const [before, after] = [released, current].map((type) => type.getConstraint() ?? checker.getUnknownType());
      return released.isThisType ? undefined : this.compare(before, after, FROM_USER);
    }
    if (both(TypeFlags.IndexedAccess)) return this.compare(released.objectType, current.objectType, direction);
    if (both(TypeFlags.Conditional)) return this.#text(released) === this.#text(current) ? undefined : changed();
    if (both(TypeFlags.Object | TypeFlags.Intersection))
      return this.#compareObjects(released, current, direction, changed);
    const isWider = !(released.flags & TypeFlags.Any) && checker.isTypeAssignableTo(released, current);
    return direction !== TO_USER && isWider ? undefined : changed();
  }

  /** A union may gain members, but a value that the user receives may not become null or undefined. */
  #compareUnions(released, current, direction) {
    const [before, after] = [membersOf(released), membersOf(current)];
    const added = after.find((type) => type.flags & (TypeFlags.Null | TypeFlags.Undefined) && !before.includes(type));
    if (added && direction === TO_USER) return ` can be ${this.#text(added)}`;
    return firstProblem(before, (member) => {
      if (after.includes(member) || (member.flags & TypeFlags.Undefined && direction !== FROM_USER)) return undefined;
      const isObject = ({ flags }) => flags & (TypeFlags.Object | TypeFlags.Intersection);
      const candidates = isObject(member) ? after.filter(isObject) : after;
      const problem = problemUnlessAnyFits(candidates, (each) => this.compare(member, each, direction));
      return problem && (isObject(member) ? problem : ` has lost ${this.#text(member)}`);
    });
  }

  #compareObjects(released, current, direction, changed) {
    const { checker } = this;
    const isList = (type) => checker.isArrayType(type) || checker.isTupleType(type);
    if (isList(released) || PROMISES.includes(released.symbol?.name)) {
      if (isList(released) ? !isList(current) : current.symbol !== released.symbol) return changed();
      const [before, after] = [released, current].map((type) => checker.getTypeArguments(type));
      const [wasMutable, isMutable] = [released, current].map((type) => Boolean(type.getProperty("push")));
      const isStricter = direction === FROM_USER ? isMutable && !wasMutable : wasMutable && !isMutable;
      if (isStricter || before.length !== after.length) return changed();
      return firstProblem(before, (item, i) => withPath("[]", this.compare(item, after[i], direction)));
    }
    return (
      firstProblem(released.getProperties(), (property) =>
        withPath(`.${property.name}`, this.#compareProperty(property, current.getProperty(property.name), direction)),
      ) ??
      firstProblem(direction === FROM_USER ? current.getProperties() : [], (property) =>
        isOptional(property) || released.getProperty(property.name) ? undefined : `.${property.name} is required`,
      ) ??
      firstProblem(checker.getIndexInfosOfType(released), ({ keyType, type }) => {
        const kept = checker.getIndexInfosOfType(current).filter((info) => info.keyType === keyType);
        return withPath(
          "[key]",
          problemUnlessAnyFits(kept, (info) => this.compare(type, info.type, direction)),
        );
      }) ??
      firstProblem([SignatureKind.Call, SignatureKind.Construct], (kind) => {
        const [before, after] = [released, current].map((type) =>
          checker.getSignaturesOfType(type, kind).filter(({ declaration }) => isPublic(declaration)),
        );
        return firstProblem(before, (overload) =>
          withPath(
            "()",
            problemUnlessAnyFits(after, (each) => this.#compareSignatures(overload, each, direction)),
          ),
        );
      })
    );
  }

  #compareProperty(released, current, direction) {
    if (released.name.startsWith("#") || !isPublic(released.valueDeclaration)) return undefined;
    if (!current || !isPublic(current.valueDeclaration)) return " is gone";
    if (direction === FROM_USER && isOptional(released) && !isOptional(current)) return " is required";
    if (direction === TO_USER && !isOptional(released) && isOptional(current)) return " is optional";
    if (direction === TO_USER && !isReadonly(released) && isReadonly(current)) return " is read-only";
    return this.compare(...[released, current].map((each) => this.checker.getTypeOfSymbol(each)), direction);
  }

  #compareSignatures(released, current, direction) {
    if (current.parameters.length < released.parameters.length) return " has lost a parameter";
    if (direction === TO_USER && current.minArgumentCount > released.minArgumentCount) return " needs more arguments";
    return (
      firstProblem(released.parameters, (parameter, i) => {
        const types = [parameter, current.parameters[i]].map((each) => this.checker.getTypeOfSymbol(each));
        return withPath(`, parameter ${i + 1}`, this.compare(...types, -direction || EITHER));
      }) ?? withPath(", result", this.compare(released.getReturnType(), current.getReturnType(), direction))
    );
  }
}

/** Returns the first problem with each export. */
function compareExports(comparer, released, current) {
  const { checker } = comparer;
  const meanings = [
    [SymbolFlags.Value, (symbol) => checker.getTypeOfSymbol(symbol), TO_USER],
    [SymbolFlags.Type, (symbol) => checker.getDeclaredTypeOfSymbol(symbol), EITHER],
  ];
  return Array.from(released).flatMap(([name, before]) => {
    const after = current.get(name);
    const problem = firstProblem(meanings, ([meaning, typeOf, direction]) => {
      if (!(before.flags & meaning)) return undefined;
      return after?.flags & meaning ? comparer.compare(typeOf(before), typeOf(after), direction) : " is gone";
    });
    return problem ? [name + problem] : [];
  });
}

/** Lists each export of the released declarations that the current declarations have lost or narrowed. */
export function lostDeclarations(releasedText, currentText) {
  const { checker, modules } = exportsOf([releasedText, releasedText, currentText]);
  const [released, copy, current] = modules;
  // Comparing the release with a copy of itself visits every type, and so finds the types that the user receives.
  const firstPass = new TypeComparer(checker);
  compareExports(firstPass, released, copy);
  return compareExports(new TypeComparer(checker, firstPass.received), released, current);
}
