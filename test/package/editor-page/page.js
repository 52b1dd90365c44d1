// The left editor's chips run in the page, and the right editor's run in a worker, with another API.
import { ChipRuntime, defineApi } from "tickchip/chips";
import { mountEditor } from "tickchip/editor";

const api = defineApi({
  functions: {
    price: { params: { item: "string" }, returns: "number", description: "An item's price in gold.", query: () => 3 },
  },
});
const files = {
  "lib/tax.ts": "export const taxed = (price: number) => 2 * price;",
  "lib/fee.e2": "function number fee() { return 7 }",
};

async function newRuntime(source) {
  const chips = await ChipRuntime.create({ tickRate: 60, api, files });
  chips.add("shop", { source });
  chips.add("till", { source: '@name Till\n#include "lib/fee"\nprint(price("pear"))\n', language: "e2" });
  return chips;
}

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

function ask(...request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

const chips = await newRuntime(
  'import { taxed } from "./lib/tax";\n\nprint("<b>" + taxed(price("apple")));\nonTick(() => {});\n',
);
const heard = [];
for (const type of ["keydown", "keyup"]) addEventListener(type, ({ key }) => heard.push(`${type} ${key}`), true);

Object.assign(window, {
  chips,
  heard,
  newRuntime,
  left: mountEditor(document.getElementById("left"), {
    chips,
    chip: "shop",
    api,
    theme: "dark",
    onEscape: () => heard.push("escape"),
  }),
  right: mountEditor(document.getElementById("right"), {
    chips: { inspect: (chip) => ask("inspect", chip), reload: (chip, source) => ask("reload", chip, source) },
    chip: "door",
    api: await ask("schema"),
    theme: "light",
  }),
});
