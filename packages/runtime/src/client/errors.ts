import { withoutValues } from "./redact.js";

/** The server's account of a failure. */
export interface Status {
  code: number;
  /** A word for programs, such as `NotFound`, `Conflict` or `Invalid`. */
  reason?: string;
  message?: string;
  details?: {
    name?: string;
    group?: string;
    kind?: string;
    uid?: string;
    /** For an invalid object or an apply conflict, one entry for each field. */
    causes?: { reason?: string; message?: string; field?: string }[];
    retryAfterSeconds?: number;
  };
}

/** A request that the server refused. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  /** The HTTP status code. */
  readonly code: number;
  readonly reason: string | undefined;

  /** @param request the method and the path, for the message */
  constructor(
    readonly status: Status,
    request: string,
  ) {
    const answer = [status.code, status.reason].filter(Boolean).join(" ");
    const unserved = status.code === 404 && !status.details?.name;
    const hint = unserved ? "; the server may not serve this kind or API version" : "";
    super(`${status.message || "the request failed"}${hint} (${answer}, ${request})`);
    this.code = status.code;
    this.reason = status.reason;
  }
}

/** Unlike `instanceof`, this also knows the errors of another copy of the client. */
export function isApiError(error: unknown): error is ApiError {
  return error instanceof Error && error.name === "ApiError" && "status" in error;
}

/** Whether the server has no such object, or no such kind. */
export function isNotFound(error: unknown): error is ApiError & { code: 404 } {
  return isApiError(error) && error.code === 404;
}

/** Whether the server has no such object. A 404 for a kind that is not served names no object. */
export function isAbsent(error: unknown): boolean {
  return isNotFound(error) && !!error.status.details?.name;
}

/** Whether the object changed since it was read, or an apply met another manager's field. */
export function isConflict(error: unknown): error is ApiError & { code: 409 } {
  return isApiError(error) && error.code === 409 && error.reason !== "AlreadyExists";
}

/** Whether a create found the name taken. */
export function isAlreadyExists(error: unknown): error is ApiError & { reason: "AlreadyExists" } {
  return isApiError(error) && error.reason === "AlreadyExists";
}

/** Whether the server cannot go on from a resource version, because it is too old or too new. */
export function isExpired(error: unknown): boolean {
  if (!isApiError(error)) return false;
  const causes = error.status.details?.causes ?? [];
  return error.code === 410 || causes.some(({ reason }) => reason === "ResourceVersionTooLarge");
}

export function isConnectionLost(error: unknown): boolean {
  return ["ECONNRESET", "EPIPE"].includes(codeOf(error));
}

/** Whether trying again later may succeed with nothing changed on this side. */
export function isTemporary(error: unknown): boolean {
  if (isApiError(error)) return error.code >= 500 || [408, 410, 429].includes(error.code);
  const unreachable = ["ECONNREFUSED", "ETIMEDOUT", "EAI_AGAIN", "EHOSTUNREACH", "ENETUNREACH"];
  return isConnectionLost(error) || unreachable.includes(codeOf(error));
}

const codeOf = (error: unknown) => String((error as { code?: unknown } | undefined)?.code);

const LONGEST_QUOTE = 300;

/** The `Status` in a response's body. A proxy may answer with any text, which becomes the message. */
export function statusOf(code: number, body: string, path: string): Status {
  return withoutValues(parseStatus(code, body), path);
}

function parseStatus(code: number, body: string): Status {
  try {
    const json = JSON.parse(body);
    if (json.kind === "Status") return { ...json, code };
  } catch {
    // The text is quoted below.
  }
  return { code, message: body.trim().slice(0, LONGEST_QUOTE) };
}

/** Where an error goes that is survived, unless the program takes it itself. */
export function warn(error: unknown): void {
  // A refused connection to a name with two addresses has a code and no message.
  const silent = error instanceof Error && !error.message;
  process.emitWarning(silent ? codeOf(error) : error instanceof Error ? error : String(error));
}
