/** An integer hash in which each input bit affects every output bit. */
function hash32(bits: number): number {
  const a = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  const b = Math.imul(a ^ (a >>> 15), 0x846ca68b);
  return b ^ (b >>> 16);
}

/** Uniform random numbers in [0, 1). The stream depends only on its key, so snapshots need not store it. */
export function uniformStream(key: string): () => number {
  let counter = 0;
  for (let i = 0; i < key.length; i++) counter = hash32(counter + key.charCodeAt(i));
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (hash32(counter) >>> 0) / 0x100000000;
  };
}

/**
 * Approximately normal random numbers, with mean 0 and standard deviation 1. Each is the sum of twelve uniform draws
 * minus 6, which needs no logarithm.
 */
export function gaussianStream(key: string): () => number {
  const draw = uniformStream(key);
  return () => {
    let sum = -6;
    for (let i = 0; i < 12; i++) sum += draw();
    return sum;
  };
}
