export { checksumOf, isSave, MAX_SAVE_BYTES, SIGNATURE_BYTES } from "./container";
