import { Position, Range, TextEdit } from "vscode-languageserver";
import { commonEnds } from "../../editor/project/common-ends";
import { type FormatOptions, formatE2 } from "../../runtime/languages/e2/index";
import type { ProjectFile } from "./workspace";

const LINE_ENDING = /\r\n|\r|\n/;

/** Replaces only the part of a line that differs, so that a client keeps its cursor and its marks. */
function lineEdit(line: number, before: string, after: string): TextEdit {
  const [prefix, suffix] = commonEnds(before, after);
  const range = Range.create(line, prefix, line, before.length - suffix);
  return TextEdit.replace(range, after.slice(prefix, after.length - suffix));
}

/** The formatter keeps each line in place, and changes the number of lines only at the end of the file. */
export function formattingEdits({ project, path }: ProjectFile, options: FormatOptions | undefined): TextEdit[] {
  const source = project.read(path) as string;
  const formatted = formatE2(source, options);
  if (formatted === source) return [];
  const [before, after] = [source.split(LINE_ENDING), formatted.split(LINE_ENDING)];
  // The formatted text ends with a line ending, so its last line is empty.
  const last = after.length - 1;
  const edits = after.slice(0, last).flatMap((text, i) => (text === before[i] ? [] : lineEdit(i, before[i], text)));
  const end = Position.create(before.length - 1, (before.at(-1) as string).length);
  if (end.line < last) edits.push(TextEdit.insert(end, formatted.slice(formatted.search(/(\r\n|\r|\n)$/))));
  else if (end.line > last || end.character > 0) edits.push(TextEdit.del({ start: Position.create(last, 0), end }));
  return edits;
}

/** A selection that ends at the start of a line does not include that line. */
export function editsWithin(edits: readonly TextEdit[], { start, end }: Range): TextEdit[] {
  const lastLine = end.character === 0 && end.line > start.line ? end.line - 1 : end.line;
  return edits.filter(({ range }) => range.start.line >= start.line && range.end.line <= lastLine);
}
