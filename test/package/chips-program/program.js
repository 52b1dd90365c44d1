// install.soak.test.js runs this program from the installed package: in Node, in a page and in a worker.
import { ChipRuntime, defineApi } from "tickchip/chips";

const api = defineApi({
  functions: { price: { returns: "number", query: () => 3 } },
  events: { sold: { count: "number" } },
});

/** Each chip adds up its sales, and the runtime is saved and resumed between the two sales. */
export async function run() {
  const before = await ChipRuntime.create({ tickRate: 60, api });
  before.add("shop", {
    source: 'let sum: number = 0; onEvent("sold", ({ count }) => print((sum += count * price())));',
  });
  before.add("till", {
    source: "@persist Sum\nevent sold(Count:number) { Sum += Count * price(), print(Sum) }",
    language: "e2",
  });
  const sell = (chips, count) => {
    for (const chip of ["shop", "till"]) chips.emit(chip, "sold", { count });
    chips.step();
  };
  sell(before, 2);
  const after = await ChipRuntime.resume(before.save(), { api, trusted: true });
  sell(after, 5);
  const runaway = after.add("runaway", { source: "for (;;);" });
  return [after.resumed, ...["shop", "till"].map((chip) => after.inspect(chip).log.at(-1).text), runaway.fault.kind];
}
