/** Removes comments from source text, one line at a time. Strings and `#[ ]#` comments may both span lines. */
export class CommentStripper {
  #state: "code" | "string" | "comment" = "code";

  get inString(): boolean {
    return this.#state === "string";
  }

  get inComment(): boolean {
    return this.#state === "comment";
  }

  /** `code` has spaces in place of block comments, which preserves columns. `comment` is the text after a `#`. */
  strip(line: string): { code: string; comment?: string } {
    // A quotation mark in a directive, such as `@name`, does not open a string.
    const isDirective = this.#state === "code" && line.startsWith("@");
    let code = "";
    let copiedTo = 0;
    for (let i = 0; i < line.length; i++) {
      if (this.#state === "comment") {
        const end = line.indexOf("]#", i);
        if (end < 0) break;
        code += " ".repeat(end + 2 - copiedTo);
        copiedTo = end + 2;
        i = end + 1;
        this.#state = "code";
      } else if (this.#state === "string") {
        if (line[i] === "\\") i++;
        else if (line[i] === '"') this.#state = "code";
      } else if (line[i] === '"' && !isDirective) this.#state = "string";
      else if (line[i] === "#" && !/^#include\b/.test(line.slice(i, i + 9))) {
        code += line.slice(copiedTo, i);
        copiedTo = i;
        if (line[++i] !== "[") return { code, comment: line.slice(i) };
        this.#state = "comment";
      }
    }
    return { code: this.#state === "comment" ? code : code + line.slice(copiedTo) };
  }
}
