import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { Adapter } from "../dap/adapter";
import { EXIT, type ExitCode } from "../terminal/exit";
import { frame, MessageReader } from "../terminal/framing";

/** Serves one debug session, until the client disconnects or closes its end. */
export async function dap(stdin: Readable, stdout: Writable): Promise<ExitCode> {
  const adapter = new Adapter();
  const reader = new MessageReader();
  adapter.onDidSendMessage((message) => stdout.write(frame(message)));
  stdin.on("data", (chunk: Buffer) => {
    for (const result of reader.read(chunk))
      if ("error" in result) adapter.rejectMessage(result.error);
      else adapter.handleMessage(result.message);
  });
  await Promise.race([once(adapter, "disconnect"), once(stdin, "end")]);
  stdin.destroy();
  await adapter.close();
  return EXIT.ok;
}
