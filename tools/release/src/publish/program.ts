import { InputError } from "@kindsmith/core/input-error";
import { withoutUrlSecrets } from "@kindsmith/core/sources/io/address";
import spawn from "cross-spawn";

export interface Answer {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/**
 * Runs one of the user's programs to its end.
 *
 * @param interactive whether it may use the terminal, to ask for a password or a one-time code
 */
export function ask(program: string, args: string[], cwd: string, interactive = false): Answer {
  const terminal = interactive && process.stdin.isTTY && process.stdout.isTTY;
  const { error, status, stdout, stderr } = spawn.sync(program, args, {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: terminal ? ["inherit", "inherit", "pipe"] : "pipe",
  });
  if (error)
    throw new InputError(`publishing needs ${program}, which cannot be run: ${error.message}`);
  return { ok: status === 0, stdout: stdout ?? "", stderr };
}

/** An error with the end of what a program said, without the secrets in its URLs. */
export function failure(what: string, { stdout, stderr }: Answer): InputError {
  const words = withoutUrlSecrets(stderr.trim() || stdout.trim());
  return new InputError([`${what}:`, ...words.split("\n").slice(-12)].join("\n  "));
}

/** Runs a program that must succeed, and gives its output. */
export function must(what: string, ...command: Parameters<typeof ask>): string {
  const answer = ask(...command);
  if (!answer.ok) throw failure(what, answer);
  return answer.stdout.trim();
}
