/** `a/b/` for `a/b/c.ts`, and nothing for `c.ts`. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

export const nameOf = (path: string): string => path.slice(folderOf(path).length);

/** `hover` for `a/hover.scene.json`. */
export const stemOf = (path: string): string => nameOf(path).split(".")[0];

/** The first of `make("")`, `make("2")`, `make("3")`… that is not taken. */
export function firstFree(make: (number: string) => string, isTaken: (name: string) => boolean): string {
  for (let n = 1; ; n++) {
    const name = make(n > 1 ? String(n) : "");
    if (!isTaken(name)) return name;
  }
}
