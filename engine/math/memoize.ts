/** Caches `compute` by the identity of its argument, without keeping the argument alive. */
export function memoize<K extends object, V extends NonNullable<unknown>>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key) => cache.get(key) ?? (cache.set(key, compute(key)).get(key) as V);
}
