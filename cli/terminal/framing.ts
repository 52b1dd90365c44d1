/**
 * The framing of the Debug Adapter Protocol and the Language Server Protocol: a `Content-Length` header, an empty line,
 * and JSON. The readers in both protocols' libraries never find another message after one bad header.
 */

const MAX_MESSAGE_BYTES = 64 << 20;
const MAX_HEADER_BYTES = 4096;
const HEADER_END = "\r\n\r\n";

export type ReadResult = { readonly message: unknown } | { readonly error: string };

export function frame(message: unknown): string {
  const json = JSON.stringify(message);
  return `Content-Length: ${Buffer.byteLength(json)}${HEADER_END}${json}`;
}

function parse(body: Buffer): ReadResult {
  try {
    return { message: JSON.parse(body.toString()) };
  } catch (error) {
    return { error: `The message is not JSON: ${(error as Error).message}` };
  }
}

/** Splits a stream into messages. Bytes in front of a valid header are skipped. */
export class MessageReader {
  #buffer = Buffer.alloc(0);
  /** The length of the body whose header has been read. */
  #length: number | undefined;

  *read(chunk: Buffer): Iterable<ReadResult> {
    this.#buffer = Buffer.concat([this.#buffer, chunk]);
    for (;;) {
      if (this.#length === undefined) {
        const end = this.#buffer.indexOf(HEADER_END);
        if (end < 0) {
          this.#buffer = this.#buffer.subarray(-MAX_HEADER_BYTES);
          return;
        }
        const header = this.#take(end + HEADER_END.length).toString("latin1");
        const length = Number(/Content-Length: *(\d+) *\r\n/i.exec(header)?.[1]);
        if (length <= MAX_MESSAGE_BYTES) this.#length = length;
        else yield { error: `The header needs a Content-Length of at most ${MAX_MESSAGE_BYTES} bytes.` };
      } else {
        if (this.#buffer.length < this.#length) return;
        const body = this.#take(this.#length);
        this.#length = undefined;
        yield parse(body);
      }
    }
  }

  #take(length: number): Buffer {
    const taken = this.#buffer.subarray(0, length);
    this.#buffer = this.#buffer.subarray(length);
    return taken;
  }
}
