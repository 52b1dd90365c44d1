import { InputError } from "../text/errors";

/** A value, or the message of the error that prevented it. */
export type Attempt<T> =
  { readonly value: T; readonly error?: undefined } | { readonly value?: undefined; readonly error: string };

/** Catches only an `InputError`. */
export function attempt<T>(work: () => T): Attempt<T> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof InputError) return { error: error.message };
    throw error;
  }
}
