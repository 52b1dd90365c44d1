import { quote } from "../../../text/suggestions";
import { CommentStripper } from "./comments";
import { Directives } from "./directives";
import { type Place, refuse, type Warning } from "./location";
import { typeNamed } from "./tree";

/** What `#ifdef` asks for. Types are as the script spells them, which may be a short form such as `v`. */
export interface Signature {
  readonly receiver: string | undefined;
  readonly name: string;
  readonly parameters: readonly string[];
}

export type Defined = (signature: Signature) => boolean;

export interface Preprocessed {
  /** With no comments, directives or switched-off lines, and with all else where it was. */
  readonly code: string;
  readonly directives: Directives;
  readonly warnings: Warning[];
}

function signatureIn(text: string, at: Place): Signature {
  const [, receiver, name, list] =
    /^(?:(\w+):)?(\w+)\(([^)]*)\)/.exec(text) ??
    refuse(at, `A function is named as in entity:setPos(vector), not as ${quote(text)}`);
  const parameters = list.split(",").flatMap((each) => typeNamed(each.trim().toLowerCase()) || []);
  return { receiver: receiver && typeNamed(receiver.toLowerCase()), name, parameters };
}

/** The line ends of `source` must be `\n`. */
export function preprocess(file: string, source: string, isDefined: Defined): Preprocessed {
  const stripper = new CommentStripper();
  const directives = new Directives();
  const warnings: Warning[] = [];
  /** For each open `#ifdef`, whether its lines count. */
  const open: boolean[] = [];
  const isOn = (): boolean => open.at(-1) ?? true;
  let hasCode = false;

  function obey(remark: string, at: Place): void {
    const [command] = remark.split(" ", 1);
    const rest = remark.slice(command.length).trim();
    if (command === "ifdef" || command === "ifndef")
      open.push(isOn() && isDefined(signatureIn(rest, at)) === (command === "ifdef"));
    else if (command === "else" || command === "endif") {
      const was = open.pop() ?? refuse(at, `This #${command} has no #ifdef. For a comment, put a space after the #`);
      if (rest) refuse(at, `Nothing may follow #${command}`);
      if (command === "else") open.push(isOn() && !was);
    } else if (command === "error" && isOn()) refuse(at, rest.slice(0, 500) || "#error");
    else if (command === "warning" && isOn()) warnings.push({ at, message: rest.slice(0, 500) });
  }

  const lines = source.split("\n").map((text, i) => {
    const [wasOn, wasInString] = [isOn(), stripper.inString];
    const { code, remark } = stripper.strip(text.trimEnd());
    const at = { file, line: i + 1, column: 1 };
    if (remark) obey(remark, { ...at, column: code.length + 1 });
    if (!wasOn) return "";
    if (wasInString || !code.startsWith("@")) {
      hasCode ||= code.trim() !== "";
      return code;
    }
    if (hasCode) refuse(at, "Directives must come before all code");
    directives.take(code, at);
    return "";
  });
  return { code: lines.join("\n"), directives, warnings };
}
