/**
 * A copy that V8 reads quickly. It gives each object made by spreading a layout of its own, and code that meets
 * many layouts slows down several times; copies made here share one. `keys` sets the order of the keys that it has.
 */
export const withSharedHiddenClass = <T extends object>(object: T, keys: object = {}): T =>
  Object.assign({}, keys, object);
