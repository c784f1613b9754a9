import { codeOf, isConnectionLost } from "../internal-http.js";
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

/** What our errors and client-node's have in common. `instanceof ApiError` tells of the rest. */
export type Refused<Code extends number> = Error & { code: Code };

/** The code and the reason of a refusal, from this client or from client-node. */
function refusalOf(error: unknown): Pick<Status, "code" | "reason"> | undefined {
  if (isApiError(error)) return error;
  const { code: statusCode, body, message } = (error ?? {}) as Record<string, unknown>;
  // Exec and port forwarding fail as their WebSocket does, with the code in the text alone.
  const [, ofSocket] = /^Unexpected server response: (\d+)$/.exec(String(message)) ?? [];
  if (ofSocket) return { code: Number(ofSocket) };
  // An error with only a code may be from anywhere, such as a cloud's SDK.
  const isOfApi = typeof statusCode === "number" && String(message).startsWith("HTTP-Code: ");
  if (!isOfApi) return undefined;
  return typeof body === "string"
    ? parseStatus(statusCode, body)
    : { ...(body as object), code: statusCode };
}

/** Whether the server has no such object, or no such kind. It knows client-node's errors too. */
export function isNotFound(error: unknown): error is Refused<404> {
  return refusalOf(error)?.code === 404;
}

/** Whether the server has no such object. A 404 for a kind that is not served names no object. */
export function isAbsent(error: unknown): boolean {
  return isApiError(error) && error.code === 404 && !!error.status.details?.name;
}

/** Whether the object changed since it was read, or an apply met another manager's field. */
export function isConflict(error: unknown): error is Refused<409> {
  return refusalOf(error)?.code === 409 && !isAlreadyExists(error);
}

/** Whether a create found the name taken. */
export function isAlreadyExists(error: unknown): error is Refused<409> {
  return refusalOf(error)?.reason === "AlreadyExists";
}

/** Whether the server cannot go on from a resource version, because it is too old or too new. */
export function isExpired(error: unknown): boolean {
  if (!isApiError(error)) return false;
  const causes = error.status.details?.causes ?? [];
  return error.code === 410 || causes.some(({ reason }) => reason === "ResourceVersionTooLarge");
}

/** Whether trying again later may succeed with nothing changed on this side. */
export function isTemporary(error: unknown): boolean {
  if (isApiError(error)) return error.code >= 500 || [408, 410, 429].includes(error.code);
  const unreachable = [
    "ECONNREFUSED",
    "ETIMEDOUT",
    "EAI_AGAIN",
    "EHOSTUNREACH",
    "ENETUNREACH",
    "EPROXYDOWN",
  ];
  return isConnectionLost(error) || unreachable.includes(codeOf(error));
}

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

/** A refused connection to a name with two addresses has a code and no message. */
export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message || codeOf(error) : String(error);

/** Where an error goes that is survived, unless the program takes it itself. */
export function warn(error: unknown): void {
  process.emitWarning(error instanceof Error && error.message ? error : messageOf(error));
}
