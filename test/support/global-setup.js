export { ensureChromium as setup } from "./chromium";
