import type { Status } from "./errors.js";

const LEFT_OUT = "(left out)";
/** For a refused patch, the server quotes the whole object that it would have made. */
const ECHO = /(^|patch: )Invalid value: "[^"\\]*(?:\\.[^"\\]*)*"/s;
/** A map or a mistyped value, as Go prints them. */
const GO_VALUE = /map\[.*\]|(?<=, got ).*/s;
const SECRETS = /^\/api\/v1\/(namespaces\/[^/]+\/)?secrets(\/|$)/;

/** Errors get logged, so they must not hold what an object does. The reason and the field stay. */
export function withoutValues(status: Status, path: string): Status {
  const clean = (text: string, mayEcho: boolean) => {
    const rest = mayEcho ? text.replace(ECHO, `$1Invalid value: ${LEFT_OUT}`) : text;
    return SECRETS.test(path) ? rest.replace(GO_VALUE, LEFT_OUT) : rest;
  };
  if (typeof status.message === "string") status.message = clean(status.message, true);
  for (const cause of status.details?.causes ?? []) {
    if (cause.message) cause.message = clean(cause.message, cause.field === "patch");
  }
  return status;
}
