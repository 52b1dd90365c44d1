import { run } from "./program.js";

window.results = {};
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => Object.assign(window.results, { worker: data });
run().then((page) => Object.assign(window.results, { page }));
