import type { ChildProcess } from "node:child_process";
import { once } from "node:events";

/**
 * Waits for a step of the build, which is stopped if this process ends or the build is called off.
 *
 * @returns its exit status, or the signal that ended it
 */
export async function endOf(child: ChildProcess, how: NodeJS.Signals, cancel?: AbortSignal) {
  const stop = () => child.kill(how);
  process.once("exit", stop);
  cancel?.addEventListener("abort", stop);
  if (cancel?.aborted) stop();
  const [status, signal] = await once(child, "close");
  process.off("exit", stop);
  cancel?.throwIfAborted();
  return (signal ?? status) as string | number;
}
