/**
 * Reads the protocol's framed messages. The library's own reader answers no malformed message, and after a bad header
 * it loses every later message. This reader reports the error, and resumes at the next `Content-Length`.
 */
import type { Readable } from "node:stream";
import {
  AbstractMessageReader,
  type DataCallback,
  Disposable,
  ErrorCodes,
  ExitNotification,
  Message,
  type NotificationMessage,
  type ResponseMessage,
} from "vscode-languageserver/node";

const MAX_MESSAGE_BYTES = 64 << 20;
const MAX_HEADER_BYTES = 8192;
const HEADER_END = "\r\n\r\n";

/** Not anchored at the start of a line, since the body of a broken message may precede the header. */
const CONTENT_LENGTH = /content-length:[ \t]*(\d+)[ \t]*(?:\r\n|$)/i;

export const errorResponse = (id: ResponseMessage["id"], code: number, message: string): ResponseMessage => ({
  jsonrpc: "2.0",
  id,
  error: { code, message },
});

export class RecoveringReader extends AbstractMessageReader {
  #chunks: Buffer[] = [];
  #size = 0;
  /** The length of the body that is being read. Undefined while a header is being read. */
  #bodyLength: number | undefined;

  constructor(
    private readonly input: Readable,
    private readonly respond: (response: ResponseMessage) => void,
  ) {
    super();
  }

  listen(deliver: DataCallback): Disposable {
    const onData = (chunk: Buffer): void => {
      this.#chunks.push(chunk);
      this.#size += chunk.length;
      for (let body = this.#nextBody(); body; body = this.#nextBody()) this.#parse(body, deliver);
    };
    // The end of the input counts as `exit`, which waits in the queue behind the requests that are still unanswered.
    const onEnd = (): void => deliver({ jsonrpc: "2.0", method: ExitNotification.type.method } as NotificationMessage);
    this.input.on("data", onData).on("end", onEnd).on("error", onEnd);
    return Disposable.create(() => this.input.off("data", onData));
  }

  #pending(): Buffer {
    if (this.#chunks.length !== 1) this.#chunks = [Buffer.concat(this.#chunks)];
    return this.#chunks[0];
  }

  #take(length: number): Buffer {
    const pending = this.#pending();
    this.#chunks = [pending.subarray(length)];
    this.#size -= length;
    return pending.subarray(0, length);
  }

  #nextBody(): Buffer | undefined {
    while (this.#bodyLength === undefined) {
      const end = this.#pending().indexOf(HEADER_END);
      if (end < 0) {
        this.#take(Math.max(this.#size - MAX_HEADER_BYTES, 0));
        return undefined;
      }
      const length = Number(CONTENT_LENGTH.exec(this.#take(end + HEADER_END.length).toString("latin1"))?.[1]);
      if (length <= MAX_MESSAGE_BYTES) this.#bodyLength = length;
      else if (Number.isNaN(length))
        this.respond(errorResponse(null, ErrorCodes.ParseError, "The header has no valid Content-Length"));
      else {
        const reason = `The message is larger than the limit of ${MAX_MESSAGE_BYTES >> 20} MB`;
        this.respond(errorResponse(null, ErrorCodes.InvalidRequest, reason));
      }
    }
    if (this.#size < this.#bodyLength) return undefined;
    const body = this.#take(this.#bodyLength);
    this.#bodyLength = undefined;
    return body;
  }

  #parse(body: Buffer, deliver: DataCallback): void {
    let message: ResponseMessage | undefined;
    try {
      message = JSON.parse(body.toString());
    } catch (error) {
      const reason = `The message is not JSON: ${(error as Error).message}`;
      this.respond(errorResponse(null, ErrorCodes.ParseError, reason));
      return;
    }
    const id = typeof message?.id === "string" || typeof message?.id === "number" ? message.id : null;
    const candidate: Message | undefined = message;
    if (Message.isNotification(candidate)) {
      // Each request is answered as soon as it is read from the queue, so there is never any work to cancel.
      if (candidate.method !== "$/cancelRequest") deliver(candidate);
    } else if (Message.isRequest(candidate) || Message.isResponse(candidate)) deliver(candidate);
    else {
      const reason = "The message is not a JSON-RPC request, notification or response";
      this.respond(errorResponse(id, ErrorCodes.InvalidRequest, reason));
    }
  }
}
