/**
 * How scripts are type-checked, by `tickchip check` and by the editor alike. Enumerations are
 * TypeScript's numbers, since the editor's copy of the compiler takes no names.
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
 * The complaints that something has no type, which scripts may leave out. Switching `noImplicitAny`
 * off would do the same, but would also make `const list = []` a list that can hold nothing.
 */
export const IGNORED_DIAGNOSTICS = [7005, 7006, 7008, 7010, 7019, 7022, 7023, 7024, 7031, 7034, 7053];
