import { InputError } from "../input-error.js";
import type { ExitStatus } from "./command.js";

/** Runs a program and sets the exit status. Only a fault of our own shows a stack trace. */
export async function runProgram(program: () => Promise<ExitStatus>): Promise<void> {
  // A reader that has seen enough, such as head, is no error.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  try {
    process.exitCode = await program();
  } catch (error) {
    const expected = error instanceof InputError || (error instanceof Error && "syscall" in error);
    const text = expected ? error.message : `internal error: ${(error as Error).stack ?? error}`;
    // Input may be quoted in the message, and must not steer the terminal.
    process.stderr.write(`kindsmith: ${text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd")}\n`);
    process.exitCode = 2;
  }
}
