/** A gate's numbered cells. A write copies only one page, so snapshots share the other pages. */

export const PAGE_SIZE = 256;

/** The list ends at the last page that has been written, and a page ends at its last cell that has been. */
export type Pages = readonly (readonly number[])[];

export const NO_PAGES: Pages = [];

const EMPTY_PAGE: readonly number[] = [];

export const cellAt = (pages: Pages, address: number): number =>
  pages[Math.floor(address / PAGE_SIZE)]?.[address % PAGE_SIZE] ?? 0;

/** The address must be a whole number that is not negative. */
export function withCell(pages: Pages, address: number, value: number): Pages {
  if (cellAt(pages, address) === value) return pages;
  const index = Math.floor(address / PAGE_SIZE);
  const copy = [...pages];
  while (copy.length <= index) copy.push(EMPTY_PAGE);
  const page = [...copy[index]];
  while (page.length <= address % PAGE_SIZE) page.push(0);
  page[address % PAGE_SIZE] = value;
  copy[index] = page;
  return copy;
}
