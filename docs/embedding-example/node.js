import { play } from "./game.js";

await play(console.log);
