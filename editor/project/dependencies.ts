/**
 * Finds the files that a scene or script uses by scanning its text, so that it works for a project that fails to load.
 */
import { type JSONPath, visit } from "jsonc-parser";
import { IncludeGraph } from "../../runtime/languages/e2/index";
import { importCandidates, importsIn, isRelativeSpecifier } from "../../runtime/languages/typescript/index";
import {
  createFileReader,
  isE2Name,
  isModelName,
  isSceneName,
  isScriptName,
  joinPath,
  prefabFilesOf,
  withoutPrefabFiles,
} from "../../runtime/text/index";
import { folderOf } from "./paths";
import type { Files } from "./project";

export interface Dependencies {
  /** The entry itself is left out. */
  readonly used: ReadonlySet<string>;
  /** The files among `used` that only visuals name. The entry runs the same without them. */
  readonly visualOnly: ReadonlySet<string>;
  /** Every candidate path of the references that were not resolved. */
  readonly missing: readonly string[];
  /** False if a reference could not be parsed or resolved. The entry may then need any other file. */
  readonly isComplete: boolean;
}

const MODEL_PATH = /["'`]([^"'`\r\n]{1,500}\.obj)["'`]/gi;

/** The pattern also matches an instance's override, whose key is a dotted name. */
const isVisualFile = (path: JSONPath): boolean => /\.visuals\.\d+\.mesh(\.file)?$/.test(path.join("."));

class DependencyScanner implements Dependencies {
  readonly used = new Set<string>();
  readonly visualOnly = new Set<string>();
  readonly missing: string[] = [];
  isComplete = true;
  /** The folder from which a scene's paths, models and includes are resolved. */
  readonly #root: string;

  constructor(
    entry: string,
    private readonly files: Files,
  ) {
    this.#root = isE2Name(entry) ? new IncludeGraph(createFileReader(files)).standaloneRoot(entry) : folderOf(entry);
    this.used.add(entry);
    const included = new Set<string>();
    for (const path of this.used) {
      if (isSceneName(path)) this.#scanScene(path);
      else if (isScriptName(path) && !included.has(path))
        for (const file of this.#scanScript(path, files[path])) included.add(file);
    }
    for (const path of this.visualOnly) if (this.used.has(path)) this.visualOnly.delete(path);
    for (const path of this.visualOnly) this.used.add(path);
    this.used.delete(entry);
  }

  #scanScene(scene: string): void {
    const onLiteralValue = (value: unknown, path: JSONPath): void => {
      if (typeof value !== "string") return;
      const key = path.at(-1);
      // An inline script is scanned in both languages, under names that no file can have.
      if (key === "source") for (const name of ["*.e2", "*.ts"]) this.#scanScript(folderOf(scene) + name, value);
      else if (isVisualFile(path)) this.#useVisual(joinPath(scene, "..", value));
      else if (key === "script" || [isScriptName, isModelName, isSceneName].some((is) => is(value)))
        this.#use([joinPath(scene, "..", value)]);
    };
    visit(
      this.files[scene],
      {
        onLiteralValue: (value, _offset, _length, _line, _column, path) => onLiteralValue(value, path()),
        onError: () => this.#use([]),
      },
      { allowTrailingComma: true },
    );
  }

  /** Returns the files that an E2 script includes, at any depth. */
  #scanScript(script: string, text: string): Iterable<string> {
    if (isE2Name(script)) return this.#followIncludes(script, text);
    for (const { specifier = "" } of importsIn(text)) {
      const path = isRelativeSpecifier(specifier) ? joinPath(script, "..", specifier) : undefined;
      this.#use(path === undefined ? [] : importCandidates(path));
    }
    for (const [, model] of text.matchAll(MODEL_PATH)) this.#use([joinPath(this.#root + model)]);
    return [];
  }

  #followIncludes(script: string, text: string): Iterable<string> {
    const missed: string[] = [];
    const read = (path: string): string | undefined => {
      if (path === script) return text;
      if (Object.hasOwn(this.files, path)) return this.files[path];
      missed.push(path);
      return undefined;
    };
    const includes = new IncludeGraph(Object.assign(read, { list: () => Object.keys(this.files) }));
    const { reached, unresolved } = includes.follow(script, this.#root);
    for (const path of reached.keys()) this.used.add(path);
    if (unresolved > 0) this.#use(missed);
    return reached.keys();
  }

  #useVisual(path: string | undefined): void {
    if (path === undefined) return;
    if (Object.hasOwn(this.files, path)) this.visualOnly.add(path);
    else this.missing.push(path);
  }

  /** Marks the first candidate that exists as used. */
  #use(candidates: readonly (string | undefined)[]): void {
    const paths = candidates.filter((path) => path !== undefined);
    const found = paths.find((path) => Object.hasOwn(this.files, path));
    if (found !== undefined) this.used.add(found);
    else {
      this.missing.push(...paths);
      this.isComplete = false;
    }
  }
}

/** Leaves out the scenes that only serve as prefabs of the others. */
export function withoutPrefabs(paths: readonly string[], files: Files): string[] {
  const read = createFileReader(files);
  return withoutPrefabFiles(paths, (path) => (isSceneName(path) ? prefabFilesOf(path, read) : []));
}

export const dependenciesOf = (entry: string, files: Files): Dependencies => new DependencyScanner(entry, files);
