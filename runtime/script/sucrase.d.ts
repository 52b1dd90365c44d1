// Both come from sucrase's CommonJS build, so that the parser whose state is metered is the one that runs.

declare module "sucrase/dist/index.js" {
  export function transform(code: string, options: object): { code: string };
}

declare module "sucrase/dist/parser/tokenizer/state.js" {
  class State {
    static default?: typeof State;
    pos: number;
    error: { pos?: number } | null;
    restoreFromSnapshot(snapshot: { pos: number }): void;
  }
  export default State;
}
