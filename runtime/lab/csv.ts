/** Text is always quoted. A leading apostrophe keeps a spreadsheet from evaluating the text as a formula. */
function cell(value: number | string | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${value.replace(/^\s*[=+\-@]|^[\t\r]/, "'$&").replaceAll('"', '""')}"`;
}

export const csvRow = (values: readonly (number | string | undefined)[]): string => `${values.map(cell).join(",")}\n`;
