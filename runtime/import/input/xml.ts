/** Reads XML into a tree of elements that know their lines. No entity that a file declares is ever expanded. */
import { Parser } from "htmlparser2";
import { decodeText } from "../../text/encoding";
import { normaliseText } from "../../text/files";
import { quote } from "../../text/suggestions";
import { LocatedError, type Position } from "./located-error";

const MAX_DEPTH = 256;
const MAX_ELEMENTS = 250_000;

export class XmlElement {
  readonly children: XmlElement[] = [];
  /** The text directly inside the element. */
  text = "";

  constructor(
    readonly name: string,
    readonly attributes: Map<string, string>,
    readonly position: Position,
  ) {}

  child(name: string): XmlElement | undefined {
    return this.children.find((child) => child.name === name);
  }

  childrenNamed(name: string): XmlElement[] {
    return this.children.filter((child) => child.name === name);
  }

  /** The elements at any depth below this one, in the file's order. */
  descendants(found: XmlElement[] = []): XmlElement[] {
    for (const child of this.children) {
      found.push(child);
      child.descendants(found);
    }
    return found;
  }

  fail(message: string): never {
    throw new LocatedError(this.position, message);
  }
}

/** An element's name as a message shows it. */
export const tag = (name: string): string => `<${quote(name).slice(1, -1)}>`;

/** Converts offsets to positions, in linear time overall. The offsets must not decrease. */
function positionsIn(text: string): (offset: number) => Position {
  let [line, lineStart, nextBreak] = [1, 0, text.indexOf("\n")];
  return (offset) => {
    for (; nextBreak >= 0 && nextBreak < offset; line++) {
      lineStart = nextBreak + 1;
      nextBreak = text.indexOf("\n", lineStart);
    }
    return { line, column: offset - lineStart + 1 };
  };
}

/**
 * Returns the root element. Throws `LocatedError` for a file that is cut, badly nested or past a limit. `checkRoot` is
 * called as soon as the root's name is known, so that it can refuse another format before that format's faults show.
 */
export function parseXml(bytes: Uint8Array, checkRoot: (root: XmlElement) => void): XmlElement {
  // Some exporters leave NUL bytes in their files.
  const text = normaliseText(decodeText(bytes)).replaceAll("\0", "");
  const positionAt = positionsIn(text);
  const document = new XmlElement("", new Map(), positionAt(0));
  const open = [document];
  const innermost = (): XmlElement => open[open.length - 1];
  const fail = (message: string, offset = parser.startIndex): never => {
    throw new LocatedError(positionAt(offset), message);
  };
  let [count, attributes] = [0, new Map<string, string>()];
  const parser: Parser = new Parser(
    {
      onopentagname(name) {
        if (open.length > MAX_DEPTH) fail(`The elements are nested more than ${MAX_DEPTH} deep.`);
        if (++count > MAX_ELEMENTS) fail(`The file has more than ${MAX_ELEMENTS} elements.`);
        attributes = new Map();
        const element = new XmlElement(name, attributes, positionAt(parser.startIndex));
        if (count === 1) checkRoot(element);
        innermost().children.push(element);
        open.push(element);
      },
      onattribute(name, value, quoteMark) {
        const element = innermost();
        if (!quoteMark)
          element.fail(`The attribute ${quote(name)} of ${tag(element.name)} has no value in straight quotes.`);
        if (attributes.has(name)) element.fail(`${tag(element.name)} has the attribute ${quote(name)} twice.`);
        attributes.set(name, value);
      },
      ontext(part) {
        innermost().text += part;
      },
      onclosetag(name, isImplied) {
        const element = open.pop() as XmlElement;
        // The parser also calls the end of `<name/>` implied.
        if (isImplied && !text.startsWith("/>", parser.endIndex - 1)) element.fail(`${tag(name)} is not closed.`);
      },
      onprocessinginstruction(name, content) {
        if (/^!(doctype|entity)/i.test(name) && /!entity/i.test(content))
          fail("The file declares XML entities, which are not expanded. Replace each with its text.");
      },
    },
    { xmlMode: true },
  );
  parser.write(text);
  if (open.length > 1) {
    const { name, position } = innermost();
    fail(
      `The file ends inside the ${tag(name)} of line ${position.line}. It is cut short, or lacks an end tag.`,
      text.length,
    );
  }
  const [root, second] = document.children;
  second?.fail(`${tag(second.name)} comes after the end of ${tag(root.name)}.`);
  return root ?? fail("The file has no XML element. It may be cut short.", text.length);
}
