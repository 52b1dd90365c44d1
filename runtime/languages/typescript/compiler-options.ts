/**
 * The options with which both `tickchip check` and the editor type-check scripts. Enum options are given as numbers,
 * since the editor's copy of the compiler does not accept their names.
 */
export const SCRIPT_COMPILER_OPTIONS = {
  /** ESNext */
  target: 99,
  /** ESNext */
  module: 99,
  /** Bundler */
  moduleResolution: 100,
  /** Force: every script is a module, so its names may shadow the API's. */
  moduleDetection: 3,
  lib: ["lib.es2023.d.ts"],
  types: [],
  strict: true,
  allowJs: true,
  checkJs: true,
  allowImportingTsExtensions: true,
  allowNonTsExtensions: true,
  isolatedModules: true,
  skipLibCheck: true,
  noEmit: true,
};

/**
 * The codes of the "implicit any" errors, since scripts may omit types. Turning `noImplicitAny` off would also hide
 * them, but would give `const list = []` the type `never[]`.
 */
export const IGNORED_DIAGNOSTICS = [7005, 7006, 7008, 7010, 7019, 7022, 7023, 7024, 7031, 7034, 7053];
