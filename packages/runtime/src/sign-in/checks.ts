import { tls } from "../node-modules.js";
import type { Credentials } from "./credentials.js";
import type { Setting } from "./setting.js";

export function checkedToken(token: string, place: Setting): string {
  return /^[\x20-\x7e]*$/.test(token)
    ? token
    : place.fail("the token is not one line of ASCII text");
}

const lastChecked = new WeakMap<Setting, string>();

export function checkedPair(pair: Pick<Credentials, "cert" | "key">, place: Setting) {
  const { cert, key } = pair;
  if (!cert !== !key) place.fail("a client certificate and its key must be given together");
  if (!cert || lastChecked.get(place) === cert + key) return pair;
  try {
    // Without an authority, Node would take the time to load its own.
    tls.createSecureContext({ cert, key, ca: cert });
  } catch (error) {
    const { reason, message } = error as Error & { reason?: string };
    place.fail(`the client certificate and key cannot be used: ${reason ?? message}`);
  }
  lastChecked.set(place, cert + key);
  return pair;
}
