import { linesOf } from "./lines.js";
import type { LogOptions } from "./options.js";
import type { Request, Transport } from "./transport.js";

export function logRequest(path: string, options: LogOptions): Request {
  const { container, previous, tailLines, limitBytes, sinceSeconds, timestamps, signal } = options;
  const sinceTime = options.sinceTime && new Date(options.sinceTime).toISOString();
  const query = { container, previous, tailLines, limitBytes, sinceSeconds, sinceTime, timestamps };
  return { method: "GET", path, query, signal };
}

/** The lines of a log as they are written. It ends quietly on its signal, as a watch does. */
export async function* logLines(transport: Transport, request: Request, follow: boolean) {
  // A container may have nothing to say for days.
  const patience = follow ? { bodyTimeout: Infinity } : {};
  const chunks = transport.stream({ ...request, ...patience, query: { ...request.query, follow } });
  try {
    for await (const lines of linesOf(chunks, { withLast: true })) yield* lines;
  } catch (error) {
    if (!request.signal?.aborted) throw error;
  }
}
