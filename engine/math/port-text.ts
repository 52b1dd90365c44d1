/**
 * A string port holds text, or the bytes of an E2 string that are not UTF-8. Such bytes follow a mark, one to a
 * character, and all but E2 read them as Latin-1. Text that itself begins with the mark has it twice.
 */

/** A Unicode noncharacter. runtime/languages/e2/library/port-values.ts reads and writes the same form. */
const MARK = "\uffff";

/** What a port holds for this text. */
export const toPortText = (text: string): string => (text.startsWith(MARK) ? MARK + text : text);

/** What a port's contents read as, outside E2. */
export const fromPortText = (held: string): string => (held.startsWith(MARK) ? held.slice(1) : held);
