/** The parameters that the server reads from each method. The library passes them on unchecked. */
import { z } from "zod";

const index = z.int().nonnegative();
const position = z.object({ line: index, character: index });
const range = z.object({ start: position, end: position });
const resource = z.object({ uri: z.string() });
const inDocument = z.object({ textDocument: resource });
const atPosition = inDocument.extend({ position });
const formatting = inDocument.extend({
  options: z.object({ tabSize: index.optional(), insertSpaces: z.boolean().optional() }).optional(),
});

const SCHEMAS = new Map<string, z.ZodType>(
  Object.entries({
    initialize: z.object({
      capabilities: z.object({}),
      rootUri: z.string().nullish(),
      workspaceFolders: z.array(resource).nullish(),
    }),
    "workspace/didChangeWorkspaceFolders": z.object({
      event: z.object({ added: z.array(resource), removed: z.array(resource) }),
    }),
    "textDocument/didOpen": z.object({ textDocument: resource.extend({ text: z.string() }) }),
    "textDocument/didChange": z.object({
      textDocument: resource.extend({ version: z.number() }),
      contentChanges: z.array(z.object({ text: z.string(), range: range.optional() })),
    }),
    "textDocument/didSave": inDocument,
    "textDocument/didClose": inDocument,
    "textDocument/completion": atPosition,
    "textDocument/hover": atPosition,
    "textDocument/signatureHelp": atPosition,
    "textDocument/definition": atPosition,
    "textDocument/references": atPosition,
    "textDocument/documentHighlight": atPosition,
    "textDocument/prepareRename": atPosition,
    "textDocument/rename": atPosition.extend({ newName: z.string() }),
    "textDocument/documentSymbol": inDocument,
    "textDocument/semanticTokens/full": inDocument,
    "textDocument/formatting": formatting,
    "textDocument/rangeFormatting": formatting.extend({ range }),
  }),
);

/** Describes the first fault in a message's parameters, if there is one. */
export function parameterError(method: string, params: unknown): string | undefined {
  const issue = SCHEMAS.get(method)?.safeParse(params).error?.issues[0];
  return issue && `${method}: ${["params", ...issue.path].join(".")}: ${issue.message}`;
}
