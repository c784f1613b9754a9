import { setFlagsFromString } from "node:v8";
import { main } from "./main.js";
import { runProgram } from "./run-program.js";

// Left alone, V8 lets a large heap grow to several times what is alive before it collects.
setFlagsFromString("--heap-growing-percent=20");

await runProgram(() => main(process.argv.slice(2)));
