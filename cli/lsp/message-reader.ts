/**
 * Reads JSON-RPC messages. The library's own reader answers no malformed message, and after a bad header it loses every
 * later message. This reader answers with the error, and resumes at the next `Content-Length`.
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
import { MessageReader } from "../terminal/framing";

export const errorResponse = (id: ResponseMessage["id"], code: number, message: string): ResponseMessage => ({
  jsonrpc: "2.0",
  id,
  error: { code, message },
});

export class RecoveringReader extends AbstractMessageReader {
  constructor(
    private readonly input: Readable,
    private readonly respond: (response: ResponseMessage) => void,
  ) {
    super();
  }

  listen(deliver: DataCallback): Disposable {
    const frames = new MessageReader();
    const onData = (chunk: Buffer): void => {
      for (const result of frames.read(chunk))
        if ("error" in result) this.respond(errorResponse(null, ErrorCodes.ParseError, result.error));
        else this.#dispatch(result.message as Message | undefined, deliver);
    };
    // The end of the input counts as `exit`, which waits in the queue behind the requests that are still unanswered.
    const onEnd = (): void => deliver({ jsonrpc: "2.0", method: ExitNotification.type.method } as NotificationMessage);
    this.input.on("data", onData).on("end", onEnd).on("error", onEnd);
    return Disposable.create(() => this.input.off("data", onData));
  }

  #dispatch(message: Message | undefined, deliver: DataCallback): void {
    const id = (message as { id?: unknown } | undefined)?.id;
    if (Message.isNotification(message)) {
      // Each request is answered as soon as it is read from the queue, so there is never any work to cancel.
      if (message.method !== "$/cancelRequest") deliver(message);
    } else if (Message.isRequest(message) || Message.isResponse(message)) deliver(message);
    else {
      const validId = typeof id === "string" || typeof id === "number" ? id : null;
      const reason = "The message is not a JSON-RPC request, notification or response";
      this.respond(errorResponse(validId, ErrorCodes.InvalidRequest, reason));
    }
  }
}
