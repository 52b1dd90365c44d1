/** The functions that every handle type of a game's API has. */
import type { ApiHandle } from "../core/bridge";
import { encodeUtf8 } from "../core/utf8";
import { apiFailure } from "./calls";

/**
 * 1 if the handle's object still exists. A null or stale handle gives 0.
 * @e2 H:isValid(): number
 * @e2 operator is(H): number
 */
export function handleIsValid(handle: ApiHandle | null): number {
  try {
    return handle?.isValid() ? 1 : 0;
  } catch (error) {
    return apiFailure(error, 0);
  }
}

/**
 * The id of the handle's object, as a string even if the game's id is a number. A null handle gives an empty string.
 * @e2 H:id(): string
 */
export function handleId(handle: ApiHandle | null): string {
  return handle ? encodeUtf8(String(handle.id())) : "";
}

/**
 * 1 if both handles refer to the same object, or both are null.
 * @e2 operator ==(H, H): number
 */
export function handlesEqual(a: ApiHandle | null, b: ApiHandle | null): number {
  return a?.id() === b?.id() ? 1 : 0;
}

/**
 * The handle's type and id, as in `Door("north")`.
 * @e2 toString(H): string
 * @e2 H:toString(): string
 */
export function handleText(handle: ApiHandle | null): string {
  return handle ? encodeUtf8(String(handle)) : "(null)";
}

/**
 * The null handle, which is false in a condition.
 * @e2 no{type}(): H
 */
export function nullHandle(): null {
  return null;
}
