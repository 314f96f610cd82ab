// Runs many seeds of the fan-out: node test/simulate.mjs [SEEDS] [FIRST_SEED]
import { simulate } from "../dist/index.js";
import { fanOut } from "./fan-out.mjs";

const [trials = 1000, seed = 1] = process.argv.slice(2).map(Number);
console.log(await simulate(fanOut, { trials, seed }));
