import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { InputError } from "../input-error.js";
import { splitUrl, withoutUrlSecrets } from "./io/address.js";
import { describeSystemError, onFile } from "./io/files.js";
import { tooLarge } from "./io/limits.js";
import { runToEnd } from "./run-to-end.js";

const WHERE_TO_GET = {
  git: "https://git-scm.com/downloads",
  helm: "https://helm.sh/docs/intro/install/",
  kustomize: "https://kubectl.docs.kubernetes.io/installation/kustomize/",
  npm: "https://nodejs.org/en/download",
};

/** How long a program may run, unless its caller knows better. */
const MAX_SECONDS = 600;
const MAX_MESSAGE_LINES = 8;
/** A longer line loses its middle, since Go programs put the cause last. */
const MAX_LINE = 1500;

export interface ToolOptions {
  /** What an error names as its place. */
  label: string;
  /** What an error says before the program's own words, such as `cannot render the chart`. */
  failure: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  seconds?: number;
}

/** The program ran and failed, as opposed to being missing or slow. */
export class ToolFailure extends InputError {}

/**
 * Runs one of the user's programs, without a shell.
 *
 * @throws {@link InputError} when it is not installed, takes too long or fails
 */
export async function runTool(
  tool: keyof typeof WHERE_TO_GET,
  args: string[],
  { label, failure, cwd, env, input = "", seconds = MAX_SECONDS }: ToolOptions,
): Promise<{ stdout: Buffer; stderr: string }> {
  const place = { file: label };
  if (args.some((arg) => arg.includes("\0"))) {
    throw new InputError(`${failure}: a name holds a NUL character`, place);
  }
  const ending = runToEnd(tool, args, { cwd, env, input, seconds });
  const { status, stdout, stderr } = await ending.catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === "ENOENT"
        ? `reading this needs ${tool}, which is not on the PATH; get it from ${WHERE_TO_GET[tool]}`
        : `${failure}: ${tool} cannot be run: ${describeSystemError(error)}`;
    throw new InputError(cause, place);
  });
  if (status === 0) return { stdout, stderr };
  if (status === "too-large") throw tooLarge(label);
  if (status === "too-slow")
    throw new InputError(`${failure}: ${tool} did not finish in ${seconds} s`, place);
  const words = excerptOf(stderr, args) || `status ${status}`;
  throw new ToolFailure(`${failure}; ${tool} says: ${words}`, place);
}

/** The end of a program's complaint, without the secrets of the URLs that it was given or met. */
function excerptOf(stderr: string, args: string[]): string {
  // A program may print a part of a URL, with no scheme before it.
  const secrets = args
    .filter((arg) => arg.includes("://"))
    .map(splitUrl)
    .flatMap(({ credentials, query }) => [credentials, query.length > 1 ? query : ""]);
  return secrets
    .reduce((text, secret) => text.replaceAll(secret, ""), withoutUrlSecrets(stderr))
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .slice(-MAX_MESSAGE_LINES)
    .map((line) => line.replace(/^(fatal|error): /i, ""))
    .map((line) =>
      line.length > MAX_LINE ? `${line.slice(0, 300)}…${line.slice(300 - MAX_LINE)}` : line,
    )
    .join("\n  ");
}

/** Runs work in a new folder, which is removed afterwards. */
export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = onFile(tmpdir(), () => mkdtempSync(join(tmpdir(), "kindsmith-")));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Writes a file for a program to read, and returns its path. */
export function writeInto(folder: string, name: string, content: string | Uint8Array): string {
  const file = join(folder, name);
  onFile(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  });
  return file;
}
