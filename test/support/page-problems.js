/** Collects a Playwright or Puppeteer page's errors, and its requests to other machines, in `page.problems`. */
export function collectProblems(page) {
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.stack || `An error with no stack: ${error.message}`));
  page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
  page.on("request", (request) => {
    if (!/^(blob:|data:|http:\/\/127\.0\.0\.1)/.test(request.url())) page.problems.push(request.url());
  });
}
