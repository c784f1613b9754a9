import { InputError } from "@kindsmith/core/input-error";
import { withoutUrlSecrets } from "@kindsmith/core/sources/io/address";
import { runToEnd } from "@kindsmith/core/sources/run-to-end";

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
export async function ask(
  program: string,
  args: string[],
  cwd: string,
  interactive = false,
): Promise<Answer> {
  const { status, stdout, stderr } = await runToEnd(program, args, { cwd, interactive }).catch(
    (error) => {
      throw new InputError(`publishing needs ${program}, which cannot be run: ${error.message}`);
    },
  );
  return { ok: status === 0, stdout: stdout.toString(), stderr };
}

/** An error with the end of what a program said, without the secrets in its URLs. */
export function failure(what: string, { stdout, stderr }: Answer): InputError {
  const words = withoutUrlSecrets(stderr.trim() || stdout.trim());
  return new InputError([`${what}:`, ...words.split("\n").slice(-12)].join("\n  "));
}

/** Runs a program that must succeed, and gives its output. */
export async function must(what: string, ...command: Parameters<typeof ask>): Promise<string> {
  const answer = await ask(...command);
  if (!answer.ok) throw failure(what, answer);
  return answer.stdout.trim();
}
