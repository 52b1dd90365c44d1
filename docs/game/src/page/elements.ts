/** Finds the elements of index.html. */
export const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

/** Leaves unchanged text alone, which spares the browser a layout in every frame. */
export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}
