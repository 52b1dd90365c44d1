import { MAX_LINE_BYTES } from "./requests";

const NEWLINE = 10;

/** Splits a stream of UTF-8 into lines. Node's `readline` has no limit on a line's length. */
export class LineSplitter {
  readonly #decoder = new TextDecoder();
  #parts: Buffer[] = [];
  #bytes = 0;

  /** The lines that this chunk completes. A line that is longer than the limit is `undefined`. */
  split(chunk: Buffer): (string | undefined)[] {
    const lines = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.#append(chunk.subarray(start, end));
      lines.push(this.#take());
      start = end + 1;
    }
    if (start < chunk.length) this.#append(chunk.subarray(start));
    return lines;
  }

  /** The last line, if the stream has ended without a line break. */
  end(): (string | undefined)[] {
    return this.#bytes > 0 ? [this.#take()] : [];
  }

  #append(part: Buffer): void {
    this.#bytes += part.length;
    if (this.#bytes <= MAX_LINE_BYTES) this.#parts.push(part);
  }

  #take(): string | undefined {
    const [parts, bytes] = [this.#parts, this.#bytes];
    [this.#parts, this.#bytes] = [[], 0];
    if (bytes > MAX_LINE_BYTES) return undefined;
    return this.#decoder.decode(parts.length === 1 ? parts[0] : Buffer.concat(parts));
  }
}
