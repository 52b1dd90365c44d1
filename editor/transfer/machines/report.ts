import type { ImportResult } from "../../../runtime/import/index";
import type { Files } from "../../project/project";

export type Report = Pick<ImportResult, "dropped" | "guessed">;

/** The parts of a report that have any lines, each with its heading. */
export const sectionsOf = ({ dropped, guessed }: Report): [heading: string, lines: string[]][] =>
  Object.entries({ Dropped: dropped, Guessed: guessed }).filter(([, lines]) => lines.length > 0);

export const reportLines = (report: Report): string[] =>
  sectionsOf(report).flatMap(([heading, lines]) => [`${heading} in the import:`, ...lines.map((line) => `- ${line}`)]);

/** The import's files, with the report as a comment at the end of the scene. A report's line has no line break. */
export function filesWithReport(result: ImportResult): Files {
  const { scene, files } = result;
  const comments = reportLines(result).map((line) => `// ${line}\n`);
  return comments.length > 0 ? { ...files, [scene]: `${files[scene].trimEnd()}\n\n${comments.join("")}` } : files;
}
