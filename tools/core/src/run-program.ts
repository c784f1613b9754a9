import { InputError } from "./input-error.js";
import { printableLines } from "./printable.js";
import { describeSystemError } from "./sources/io/files.js";

/** 0 is success and 1 is findings. A command throws an `InputError` to exit with 2. */
export type ExitStatus = 0 | 1 | 2;

/** Runs a program and sets the exit status. Only a fault of our own shows a stack trace. */
export async function runProgram(program: () => Promise<ExitStatus>): Promise<void> {
  let outputLost = false;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      // A reader that has seen enough, such as head, is no error.
      if (error.code === "EPIPE" || outputLost) return;
      outputLost = true;
      process.exitCode = 2;
      if (stream === process.stdout) {
        reportError(`cannot write to standard output: ${describeSystemError(error)}`);
      }
    });
  }
  try {
    const status = await program();
    process.exitCode = outputLost ? 2 : status;
  } catch (error) {
    const expected = error instanceof InputError || (error instanceof Error && "syscall" in error);
    reportError(expected ? error.message : `internal error: ${(error as Error).stack ?? error}`);
    process.exitCode = 2;
  }
}

function reportError(text: string): void {
  process.stderr.write(`kindsmith: ${printableLines(text)}\n`);
}
