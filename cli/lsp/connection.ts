/** The server's connection. Handlers receive only valid messages, and only between `initialize` and `shutdown`. */
import type { Readable, Writable } from "node:stream";
import { type Connection, createConnection } from "vscode-languageserver";
import {
  createProtocolConnection,
  ErrorCodes,
  Message,
  type MessageStrategy,
  type RequestMessage,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { errorResponse, RecoveringReader } from "./message-reader";
import { parameterError } from "./parameters";

/** Remembers its last write, so that the server can wait for its answers to leave before it exits. */
class FlushableWriter extends StreamMessageWriter {
  flushed: Promise<void> = Promise.resolve();

  /** Never rejects: a write fails only when the client has gone, and then the input ends too. */
  override write(message: Message): Promise<void> {
    this.flushed = super.write(message).catch(() => {});
    return this.flushed;
  }
}

/** `onExit` receives the protocol's exit code: 0 after a `shutdown` request, and otherwise 1. */
export function connect(input: Readable, output: Writable, onExit: (code: number) => void): Connection {
  const writer = new FlushableWriter(output);
  const reader = new RecoveringReader(input, (response) => writer.write(response));
  let isInitialized = false;
  const lifecycle = {
    initialize(): void {
      isInitialized = true;
    },
    shutdownReceived: false,
    exit: (code: number): void => void setImmediate(() => writer.flushed.then(() => onExit(code))),
  };

  function errorOf({ method, params }: Pick<RequestMessage, "method" | "params">): [number, string] | undefined {
    if (method === "exit") return undefined;
    if (lifecycle.shutdownReceived) return [ErrorCodes.InvalidRequest, `${method}: the server has shut down`];
    if (method === "initialize" && isInitialized)
      return [ErrorCodes.InvalidRequest, "The server is already initialized"];
    if (method !== "initialize" && !isInitialized)
      return [ErrorCodes.ServerNotInitialized, `${method}: the server is not initialized`];
    const reason = parameterError(method, params);
    return reason ? [ErrorCodes.InvalidParams, reason] : undefined;
  }

  const messageStrategy: MessageStrategy = {
    handleMessage(message, next) {
      const error = Message.isResponse(message) ? undefined : errorOf(message as RequestMessage);
      if (!error) return next(message);
      if (Message.isRequest(message)) return writer.write(errorResponse(message.id, ...error));
      // A notification has no response, so the client's log is the only place for its error.
      if (error[0] === ErrorCodes.InvalidParams) connection.console.error(error[1]);
    },
  };
  const connection: Connection = createConnection(
    (logger) => createProtocolConnection(reader, writer, logger, { messageStrategy }),
    lifecycle,
  );
  return connection;
}
