import { CodecError, tagOf, wrongShape } from "./error.js";

/**
 * What a server stores as a CRD's `date-time`, which is more than RFC 3339: either case, nearly any
 * character before the fraction, any offset, and any text after a second `T`. The groups are the
 * fraction and the zone.
 */
const TIME =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])[Tt](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^Tt\n](\d+))?([Zz]|[+-]\d\d:\d\d)(?:[Tt]|$)/u;

/** Also knows a date from another realm, such as the one outside Jest's sandbox. */
export function isDate(value: unknown): value is Date {
  return tagOf(value) === "Date";
}

/**
 * A `Date` that keeps the server's text, microseconds included. Until it is changed,
 * `toISOString` and `toJSON` give that text, so it survives any serializer.
 */
export class Time extends Date {
  readonly #text: string | undefined;

  /** Date libraries copy a date with `new date.constructor(milliseconds)`, so the rest is optional. */
  constructor(time: number, text?: string) {
    super(time);
    this.#text = text;
  }

  /** The text that it was made from, unless it has been changed since. */
  get original(): string | undefined {
    return this.#text && millisecondsOf(this.#text) === this.getTime() ? this.#text : undefined;
  }

  override toISOString(): string {
    const { original } = this;
    if (original) return original;
    const micro = /\.\d{6}\D/.test(this.#text ?? "");
    return micro ? withMicroseconds(super.toISOString()) : super.toISOString();
  }
}

/** The text that the server wants for a time: for a MicroTime, exactly six fractional digits. */
export function timeText(value: unknown, micro: boolean): string {
  const checked = !micro && value instanceof Time && value.original;
  if (checked) return checked;
  let text: string;
  if (typeof value === "string") text = value;
  else if (!isDate(value)) throw wrongShape("a time", value);
  else text = Number.isNaN(value.getTime()) ? "" : value.toISOString();
  if (!TIME.test(text) || !isInMonth(text))
    throw new CodecError("expected a time such as 2024-05-01T12:00:00Z");
  return micro ? withMicroseconds(text) : text;
}

export function toTime(value: unknown, micro: boolean): Time {
  const text = timeText(value, micro);
  return new Time(millisecondsOf(text), text);
}

/** `Date` would move the 30th of February into March, and the server refuses it. */
function isInMonth(text: string): boolean {
  const day = pair(text, 8);
  return day <= 28 || new Date(text.slice(0, 10)).getUTCDate() === day;
}

function withMicroseconds(text: string): string {
  const [, fraction = "", zone] = TIME.exec(text) ?? [];
  return zone ? `${text.slice(0, 19)}.${fraction.padEnd(6, "0").slice(0, 6)}${zone}` : text;
}

/** `Date.parse` takes fewer forms than the server does, and it and `Date.UTC` are several times slower. */
function millisecondsOf(text: string): number {
  // Counting years from March puts the leap day last. 1970 began on day 719,468 of that count.
  const month = (pair(text, 5) + 9) % 12;
  const year = pair(text, 0) * 100 + pair(text, 2) - (month < 10 ? 0 : 1);
  const century = Math.floor(year / 100);
  const leapDays = (year >> 2) - century + (century >> 2);
  const day = year * 365 + leapDays + Math.floor(30.6 * month + 0.5) + pair(text, 8) - 719_469;
  const time = (((day * 24 + pair(text, 11)) * 60 + pair(text, 14)) * 60 + pair(text, 17)) * 1000;
  // Nearly all times are whole seconds in UTC.
  if (text.length === 20) return time;
  const [, fraction = "", zone = ""] = TIME.exec(text) ?? [];
  const minutes = zone.length > 1 ? pair(zone, 1) * 60 + pair(zone, 4) : 0;
  return time + minutes * (zone[0] === "-" ? 6e4 : -6e4) + Number(`${fraction}000`.slice(0, 3));
}

/** The two digits at an offset. */
function pair(text: string, at: number): number {
  return text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - 11 * 48;
}
