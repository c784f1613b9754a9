// The forms of text that Kubernetes' Go code parses.

const DNS_SUBDOMAIN = /^[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)*$/;

export const isDnsLabel = (text: string) =>
  text.length <= 63 && !text.includes(".") && DNS_SUBDOMAIN.test(text);
export const isDns1035Label = (text: string) => isDnsLabel(text) && /^[a-z]/.test(text);
export const isDnsSubdomain = (text: string) => text.length <= 253 && DNS_SUBDOMAIN.test(text);

export function isLabelValue(text: string): boolean {
  return text.length <= 63 && /^([a-z\d]([-\w.]*[a-z\d])?)?$/i.test(text);
}

/** A name with an optional domain in front, as in `example.com/tier`. */
export function isQualifiedName(text: string): boolean {
  const slash = text.indexOf("/");
  const name = text.slice(slash + 1);
  return name !== "" && isLabelValue(name) && (slash < 0 || isDnsSubdomain(text.slice(0, slash)));
}

/** Padded and in the standard alphabet. Go skips line breaks. */
export function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, "");
  return joined.length % 4 === 0 && /^[a-z\d+/]*={0,2}$/i.test(joined);
}

/** `Date` moves the 30th of February into March, which shows in its day. */
export function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).getUTCDate() === Number(text.slice(8));
}

const CLOCK = /^T([01]?\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(Z|[-+]([01]\d|2[0-4]):([0-5]\d|60))$/;

/** RFC 3339, as Go reads it. */
export function isTime(text: string): boolean {
  return isDate(text.slice(0, 10)) && CLOCK.test(text.slice(10));
}

/** @param zeros whether a part may have leading zeros, as in the fields that predate Go 1.17 */
export function isIpv4(text: string, zeros = true): boolean {
  const parts = text.split(".");
  const digits = zeros ? /^\d+$/ : /^(0|[1-9]\d*)$/;
  return parts.length === 4 && parts.every((part) => digits.test(part) && Number(part) < 256);
}

export function isIpv6(text: string, zeros = true): boolean {
  const cut = text.lastIndexOf(":") + 1;
  const hex = cut > 0 && isIpv4(text.slice(cut), zeros) ? `${text.slice(0, cut)}0:0` : text;
  const halves = hex.split("::");
  const groups = halves.flatMap((half) => (half ? half.split(":") : []));
  const group = zeros ? /^0*[\da-f]{1,4}$/i : /^[\da-f]{1,4}$/i;
  return (
    (halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8) &&
    groups.every((each) => group.test(each))
  );
}

export const isIp = (text: string) => isIpv4(text) || isIpv6(text);

export function isCidr(text: string): boolean {
  const [, address = "", bits] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  return isIpv4(address) ? Number(bits) <= 32 : isIpv6(address) && Number(bits) <= 128;
}

/** Go's `time.ParseDuration`, as in `1h30m`. */
export function isGoDuration(text: string): boolean {
  return /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|[uµμ]s|ms|s|m|h))+)$/.test(text);
}

export function utf8Length(text: string): number {
  return /[\x80-\uffff]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}
