/**
 * Returns a function that tells whether a list differs from the list of its previous call. Items are compared by
 * identity. The first call reports a change.
 */
export function changeDetector(): (values: readonly unknown[]) => boolean {
  let last: readonly unknown[] | undefined;
  return (values) => {
    const hasChanged = values.length !== last?.length || values.some((value, i) => value !== last?.[i]);
    last = values;
    return hasChanged;
  };
}
