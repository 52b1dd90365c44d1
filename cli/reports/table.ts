/** The lines of a table whose first column is aligned to the left, and whose other columns are aligned to the right. */
export function alignColumns(rows: readonly (readonly string[])[], gap: number): string[] {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  const align = (cell: string, i: number): string => (i ? cell.padStart(gap + widths[i]) : cell.padEnd(widths[i]));
  return rows.map((row) => row.map(align).join("").trimEnd());
}
