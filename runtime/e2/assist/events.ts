/** For each event, how its block begins. */
export const eventHeads = (): ReadonlyMap<string, { head: string; help: string }> =>
  new Map([
    ["tick", { head: "tick()", help: "Runs at every tick." }],
    ["input", { head: "input(Name:string)", help: "Runs when an input changes." }],
  ]);
