import { serve } from "../lsp/server";

export function lsp(): void {
  // The client may keep the input open after `exit`, which would keep Node running.
  serve(process.stdin, process.stdout, (code) => process.exit(code));
}
