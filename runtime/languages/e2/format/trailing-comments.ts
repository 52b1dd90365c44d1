/** Places the comments that follow code. Comments that are aligned on consecutive lines stay aligned. */

export interface CommentedLine {
  /** The line before its trailing comment, as formatted. The whole line if there is no such comment. */
  readonly code: string;
  readonly comment?: {
    readonly text: string;
    /** The line before the comment, as it was written, with the spaces between them. */
    readonly sourceBefore: string;
  };
}

function widthOf(text: string, tabSize: number): number {
  let width = 0;
  for (const char of text) width += char === "\t" ? tabSize - (width % tabSize) : 1;
  return width;
}

/** Returns each line's text. A group of aligned comments keeps its distance from the group's longest line. */
export function joinTrailingComments(lines: readonly CommentedLine[], tabSize: number): string[] {
  const columns = lines.map(({ comment }) => comment && widthOf(comment.sourceBefore, tabSize));
  const texts = lines.map(({ code }) => code);
  for (let start = 0, end = 0; start < lines.length; start = end) {
    const sourceColumn = columns[start];
    while (end < lines.length && columns[end] === sourceColumn) end++;
    if (sourceColumn === undefined) continue;
    const group = lines.slice(start, end) as Required<CommentedLine>[];
    const widest = (text: (line: Required<CommentedLine>) => string): number =>
      group.reduce((width, line) => Math.max(width, widthOf(text(line), tabSize)), 0);
    const distance = sourceColumn - widest(({ comment }) => comment.sourceBefore.trimEnd());
    const column = widest(({ code }) => code) + Math.max(distance, 1);
    group.forEach(({ code, comment }, i) => {
      texts[start + i] = code + " ".repeat(column - widthOf(code, tabSize)) + comment.text;
    });
  }
  return texts;
}
