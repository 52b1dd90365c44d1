/** Tells code from comments, a line at a time. Strings and `#[ ]#` comments may both run over many lines. */
export class CommentStripper {
  #inside: "code" | "string" | "comment" = "code";

  get inString(): boolean {
    return this.#inside === "string";
  }

  /** `code` has spaces in place of block comments, so that columns stay. `remark` is what follows a `#`. */
  strip(line: string): { code: string; remark?: string } {
    // A quotation mark in a name opens no string.
    const isDirective = this.#inside === "code" && line.startsWith("@");
    let code = "";
    let kept = 0;
    for (let i = 0; i < line.length; i++) {
      if (this.#inside === "comment") {
        const end = line.indexOf("]#", i);
        if (end < 0) break;
        code += " ".repeat(end + 2 - kept);
        kept = end + 2;
        i = end + 1;
        this.#inside = "code";
      } else if (this.#inside === "string") {
        if (line[i] === "\\") i++;
        else if (line[i] === '"') this.#inside = "code";
      } else if (line[i] === '"' && !isDirective) this.#inside = "string";
      else if (line[i] === "#" && !/^#include\b/.test(line.slice(i, i + 9))) {
        code += line.slice(kept, i);
        kept = i;
        if (line[++i] !== "[") return { code, remark: line.slice(i) };
        this.#inside = "comment";
      }
    }
    return { code: this.#inside === "comment" ? code : code + line.slice(kept) };
  }
}
