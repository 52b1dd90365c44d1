/** A system with no locale may report its language as `C`, which `Intl` rejects. */
function repairedLanguage(): string {
  try {
    Intl.getCanonicalLocales(navigator.language);
  } catch {
    Object.defineProperty(navigator, "language", { value: "en-US", configurable: true });
  }
  return navigator.language;
}

/** uPlot passes `navigator.language` to `Intl` as it loads, so this module must be imported before uPlot. */
export const LOCALE = repairedLanguage();
