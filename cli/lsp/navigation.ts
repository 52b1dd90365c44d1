/** Definitions, references and rename. */
import {
  type DocumentHighlight,
  type Location,
  LSPErrorCodes,
  type Position,
  type Range,
  ResponseError,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { E2 } from "../../runtime/languages/e2/index";
import { fromProtocol, toLocation, toRange } from "./positions";
import type { ProjectFile } from "./workspace";

const referencesAt = (file: ProjectFile, position: Position): E2.Reference[] =>
  file.project.service.references(file.path, fromProtocol(file, position));

/** A client shows the message of a failed request to its user. */
function unlessRefused<T extends object>(result: T | E2.Refusal): T {
  if ("refusal" in result) throw new ResponseError(LSPErrorCodes.RequestFailed, result.refusal);
  return result;
}

export const definition = (file: ProjectFile, position: Position): Location[] =>
  file.project.service
    .definition(file.path, fromProtocol(file, position))
    .map((each) => toLocation(file.project, each));

export const references = (file: ProjectFile, position: Position, includeDeclaration: boolean): Location[] =>
  referencesAt(file, position)
    .filter(({ isDeclaration }) => includeDeclaration || !isDeclaration)
    .map((each) => toLocation(file.project, each));

export const highlights = (file: ProjectFile, position: Position): DocumentHighlight[] =>
  referencesAt(file, position)
    .filter((each) => each.file === file.path)
    .map((each) => ({ range: toRange(file, each) }));

export function prepareRename(file: ProjectFile, position: Position): { range: Range; placeholder: string } {
  const found = unlessRefused(file.project.service.prepareRename(file.path, fromProtocol(file, position)));
  return { range: toRange(file, found), placeholder: found.name };
}

export function rename(file: ProjectFile, position: Position, name: string): WorkspaceEdit {
  const { project, path } = file;
  // An edit that was computed from an old copy of a closed file would corrupt that file.
  project.refresh();
  const changes: Record<string, TextEdit[]> = {};
  for (const edit of unlessRefused(project.service.rename(path, fromProtocol(file, position), name)).edits) {
    const { uri, range } = toLocation(project, edit);
    changes[uri] ??= [];
    changes[uri].push({ range, newText: edit.text });
  }
  return { changes };
}
