/** The messages between the debugger and its formatter in the guest. */

export interface FormatRequest {
  readonly isE2: boolean;
  /**
   * The name of each value that is passed after the request, and its type if it is E2's. `"persist"` stands for the
   * persisted values. The values passed are then those that `exportPersisted` has captured.
   */
  readonly roots: readonly { readonly name: string; readonly type?: string }[] | "persist";
  /** Selects a root by its index, then one of its members, and so on. The answer lists the members of the last. */
  readonly path: readonly number[];
}

export interface FormattedValue {
  readonly name: string;
  readonly value: string;
  readonly type: string;
  /** The value as a log point prints it: a string has no quotes. */
  readonly text: string;
  readonly hasMembers: boolean;
}
