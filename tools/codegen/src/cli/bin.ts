import { runProgram } from "@kindsmith/core/run-program";
import { main } from "./main.js";

void runProgram(() => main(process.argv.slice(2)));
