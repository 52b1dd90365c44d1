/** Decides after each run whether a string port has a value to send. Encoding is costly, so a clean value is skipped. */

import type { Table, TypeName } from "../core/values";
import { type Contents, jsonForPort } from "./encoding";
import { textForPort } from "./text";

/** Returns the port's text, or undefined if there is nothing to send. */
type Sender<T> = (value: T) => string | undefined;

/** The array and table outputs that the current run has assigned. In Wiremod, each assignment triggers. */
export const assignedOutputs = new Set<string>();

/** Without a port's name, the text needs no encoding. */
export function textSender(port?: string): Sender<string> {
  let sent: string | undefined;
  return (text) => {
    if (text === sent) return undefined;
    sent = text;
    return port === undefined ? text : textForPort(text, port);
  };
}

function hasSameItems(items: readonly unknown[], old: readonly unknown[]): boolean {
  for (let i = 0; i < old.length; i++) if (items[i] !== old[i] && !Object.is(items[i], old[i])) return false;
  return true;
}

function isUnchanged([container, size, items, keys]: Contents): boolean {
  if (Array.isArray(container)) return container.length === size && hasSameItems(container, items);
  const table = container as Table;
  if (table.size !== size) return false;
  return !keys || (hasSameItems([...table.values()], items) && hasSameItems([...table.keys()], keys));
}

export function jsonSender(port: string, type: TypeName): Sender<unknown> {
  let sent: unknown;
  let contents: Contents[] = [];
  return (value) => {
    if (!assignedOutputs.delete(port) && value === sent && contents.every(isUnchanged)) return undefined;
    sent = value;
    contents = [];
    return jsonForPort(value, port, type, contents);
  };
}
