/**
 * Copies an object so that V8 reads it quickly. V8 gives each object made by spreading its own hidden class, and code
 * that sees many hidden classes is several times slower. Copies made here share one. `keys` fixes the key order.
 */
export const withSharedHiddenClass = <T extends object>(object: T, keys: object = {}): T =>
  Object.assign({}, keys, object);
