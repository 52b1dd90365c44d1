export { hasSaveSignature, MAX_SAVE_BYTES } from "./container";
