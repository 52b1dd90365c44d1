import { ChipRuntime, defineApi } from "tickchip/chips";

const api = defineApi({ functions: { doorAngle: { returns: "number", query: () => 45 } } });

const started = ChipRuntime.create({ tickRate: 60, api }).then((chips) => {
  chips.add("door", { source: 'print("angle", doorAngle());\n', language: "js" });
  chips.add("bell", { source: 'print("bell " + doorAngle())\n', language: "e2" });
  return chips;
});

addEventListener("message", async ({ data: [method, ...args], ports: [port] }) => {
  const chips = await started;
  chips.step();
  port.postMessage(method === "schema" ? api.schema : chips[method](...args));
});
