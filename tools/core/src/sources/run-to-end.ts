import { MAX_BYTES } from "./io/limits.js";

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** Without it, the program may take any time. */
  seconds?: number;
  /** Whether it may use the terminal, to ask for a password or a one-time code. */
  interactive?: boolean;
}

export interface Ending {
  /** Its exit status or the signal that ended it, unless it was stopped for passing a limit. */
  status: number | NodeJS.Signals | "too-slow" | "too-large";
  stdout: Buffer;
  stderr: string;
}

/**
 * Runs a program and gathers its output. No shell sees the arguments as code, even on Windows,
 * where `npm` is a script.
 *
 * @throws the system's error when it cannot be started
 */
export async function runToEnd(
  program: string,
  args: string[],
  { cwd, env, input = "", seconds, interactive }: RunOptions,
): Promise<Ending> {
  const { default: spawn } = await import("cross-spawn");
  const shared = interactive && process.stdin.isTTY && process.stdout.isTTY ? "inherit" : "pipe";
  const child = spawn(program, args, { cwd, env, stdio: [shared, shared, "pipe"] });
  let limit: Ending["status"] | undefined;
  const stop = (reason: typeof limit) => {
    limit ??= reason;
    // The program's own children would keep these open.
    child.stdout?.destroy();
    child.stderr?.destroy();
    child.kill();
  };
  let size = 0;
  const [stdout = [], stderr = []] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream?.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BYTES) stop("too-large");
      else chunks.push(chunk);
    });
    return chunks;
  });
  // A program that ends without reading its input reports its own error.
  child.stdin?.on("error", () => {}).end(input);
  const timer = seconds === undefined ? undefined : setTimeout(stop, seconds * 1000, "too-slow");
  const status = await new Promise<Ending["status"]>((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => resolve(code ?? signal ?? 1));
  }).finally(() => clearTimeout(timer));
  return {
    status: limit ?? status,
    stdout: Buffer.concat(stdout),
    stderr: Buffer.concat(stderr).toString(),
  };
}
