import { setFlagsFromString } from "node:v8";

/** Call it after the command is loaded, because any change makes Node compile its own modules anew. */
export function tuneV8(command: string): void {
  // Left alone, V8 lets a large heap grow to several times what is alive before it collects.
  setFlagsFromString(`--heap-growing-percent=${command === "generate" ? 20 : 60}`);
  // With its usual inlining, V8's optimizer takes about as much CPU time as these commands do. Their
  // runs are too short to earn that back, and on two cores it holds them up.
  if (command === "generate" || command === "validate") {
    setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
  }
}
