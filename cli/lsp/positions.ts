/**
 * Converts positions between the protocol and the language service. Both count UTF-16 code units. The protocol counts
 * from 0, and counts a byte order mark that the client has sent. The service counts from 1, and skips the mark.
 */
import type { Location, Position, Range } from "vscode-languageserver";
import type { E2 } from "../../runtime/languages/e2/index";
import type { Project } from "./project";
import type { ProjectFile } from "./workspace";

const markWidth = ({ project, path }: ProjectFile, line: number): number =>
  Number(line === 0 && project.documentAt(path)?.getText().startsWith("\uFEFF") === true);

/** A position past the end of its line, or of the document, means that end. */
export function fromProtocol(file: ProjectFile, position: Position): E2.Position {
  const document = file.project.documentAt(file.path);
  const { line, character } = document?.positionAt(document.offsetAt(position)) ?? position;
  return { line: line + 1, column: Math.max(character - markWidth(file, line), 0) + 1 };
}

export const toPosition = (file: ProjectFile, { line, column }: E2.Position): Position => ({
  line: line - 1,
  character: column - 1 + markWidth(file, line - 1),
});

export const toRange = (file: ProjectFile, { start, end }: E2.Range): Range => ({
  start: toPosition(file, start),
  end: toPosition(file, end),
});

export const toLocation = (project: Project, range: E2.FileRange): Location => ({
  uri: project.uriOf(range.file),
  range: toRange({ project, path: range.file }, range),
});
