/** Where in a kubeconfig, or at which URL, something is wrong. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
  path?: string;
}

/** A kubeconfig, credential, proxy or redirect that cannot be used. It never quotes a secret. */
export class ConnectError extends Error {
  override readonly name = "ConnectError";

  /** @param reason the cause, without the place */
  constructor(
    readonly reason: string,
    readonly place: Place,
  ) {
    const position = [place.file, place.line, place.column].filter(Boolean).join(":");
    super(`${position}${place.path ? `: at ${place.path}` : ""}: ${reason}`);
  }
}

/** A server, a proxy or a credential plugin that said nothing for too long. */
export class Silence extends Error {
  readonly code = "ETIMEDOUT";
}

export const codeOf = (error: unknown) => String((error as { code?: unknown } | undefined)?.code);

/** Whether a connection broke after it was made, so that asking again may help. */
export function isConnectionLost(error: unknown): boolean {
  return ["ECONNRESET", "EPIPE"].includes(codeOf(error));
}

/** A URL without its password and its query, which may hold a token. */
export const shownUrl = (url: URL) => `${url.protocol}//${url.host}${url.pathname}`;
