import { expect } from "vitest";

/** Polls the text of every element that the locator matches. Monaco shows a space as a no-break space. */
export const textOf = (locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join("\n").replaceAll("\u00a0", " "));

/** Replaces the text of the editor in `frame`. Typing would close brackets and quotes, so the text is pasted. */
export async function replaceText(page, frame, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await frame.locator(".view-line").first().click();
  await page.evaluate((each) => navigator.clipboard.writeText(each), text);
  for (const key of ["Control+a", "Control+v"]) await page.keyboard.press(key);
}
