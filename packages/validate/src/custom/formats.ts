import {
  isBase64,
  isCidr,
  isDate,
  isDnsLabel,
  isDnsSubdomain,
  isGoDuration,
  isIp,
  isIpv6,
} from "../syntax.js";

const matching = (pattern: RegExp) => (text: string) => pattern.test(text);

const uuid = (version: string, variant = "[\\da-f]") =>
  matching(
    new RegExp(
      `^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`,
      "i",
    ),
  );

/** Laxer than the time in a built-in kind: any case, and any character before the fraction. */
export function isDateTime(text: string): boolean {
  const [date = "", clock = ""] = text.toLowerCase().split("t");
  return isDate(date) && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[-+]\d\d:\d\d)$/.test(clock);
}

/** What Go's `url.ParseRequestURI` takes: an absolute URL or an absolute path. */
export function isRequestUri(text: string): boolean {
  if (/\p{Cc}/u.test(text)) return false;
  if (text === "*") return true;
  const [, scheme, rest = ""] = /^(?:([a-z][-+.a-z\d]*):)?([^?]*)/i.exec(text) ?? [];
  if (!rest.startsWith("/")) return scheme !== undefined;
  if (/%(?![\da-f]{2})/i.test(rest)) return false;
  const [, user = "", authority] = (scheme && /^\/\/(?:([^/]*)@)?([^/]*)/.exec(rest)) || [];
  if (/[^\w.:~!$&'()*+,;=%@-]/.test(user)) return false;
  return (
    !authority ||
    (!/[ #\\^`{|}]/.test(authority) && /^(\[.*\]|[^:[]*|[^[].*(?=:))(:\d*)?$/.test(authority))
  );
}

/** The server also takes counts of units in words, as in `3 days`, anywhere in the text. */
const WORDY_DURATION =
  /\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week)/i;

function isIsbn(text: string, length: 10 | 13): boolean {
  const digits = text.replace(/[\s-]/g, "");
  if (!(length === 10 ? /^\d{9}[\dX]$/ : /^\d{13}$/).test(digits)) return false;
  let sum = 0;
  [...digits].forEach((digit, at) => {
    sum += (digit === "X" ? 10 : Number(digit)) * (length === 10 ? at + 1 : 1 + 2 * (at % 2));
  });
  return sum % (length === 10 ? 11 : 10) === 0;
}

function passesLuhn(text: string): boolean {
  const digits = [...text.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce((total, n, at) => total + (at % 2 ? 2 * n - (n > 4 ? 9 : 0) : n), 0);
  return digits.length >= 13 && digits.length <= 16 && sum % 10 === 0;
}

const BYTE = "\\s*(0|[1-9]\\d?|1\\d\\d|2[0-4]\\d|25[0-5])\\s*";

/** By name without dashes, as the server looks them up. It ignores every other format. */
const FORMATS = new Map<string, (text: string) => boolean>(
  Object.entries({
    bsonobjectid: matching(/^[\da-f]{24}$/i),
    byte: (text) => text !== "" && isBase64(text) && !/\s/.test(text),
    cidr: isCidr,
    creditcard: passesLuhn,
    date: isDate,
    datetime: isDateTime,
    duration: (text) => isGoDuration(text) || WORDY_DURATION.test(text),
    email: matching(/[^\s@]@\s*[^\s@]/),
    hexcolor: matching(/^#?([\da-f]{3}){1,2}$/i),
    hostname: (text) =>
      text.length <= 255 &&
      text.split(".").every((part) => /^(?!-)[-\d\p{L}\p{S}]{1,63}$/u.test(part)),
    ipv4: (text) => isIp(text) && text.includes("."),
    ipv6: (text) => isIpv6(text, false),
    isbn: (text) => isIsbn(text, 10) || isIsbn(text, 13),
    isbn10: (text) => isIsbn(text, 10),
    isbn13: (text) => isIsbn(text, 13),
    k8slongname: isDnsSubdomain,
    k8sshortname: isDnsLabel,
    mac: matching(/^[\da-f]{2}([:-][\da-f]{2}){5,19}$|^[\da-f]{4}(\.[\da-f]{4}){2,9}$/i),
    rgbcolor: matching(new RegExp(`^rgb\\(${BYTE},${BYTE},${BYTE}\\)$`)),
    ssn: matching(/^\d{3}[- ]\d\d[- ]\d{4}$/),
    uri: isRequestUri,
    uuid: uuid("[\\da-f]"),
    uuid3: uuid("3"),
    uuid4: uuid("4", "[89ab]"),
    uuid5: uuid("5", "[89ab]"),
  }),
);

export function fitsFormat(value: unknown, format: string): boolean {
  return typeof value !== "string" || (FORMATS.get(format.replaceAll("-", ""))?.(value) ?? true);
}
