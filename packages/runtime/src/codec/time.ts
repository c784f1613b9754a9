import { CodecError, wrongShape } from "./error.js";

const RFC_3339 =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/i;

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
  else if (!(value instanceof Date)) throw wrongShape("a time", value);
  else text = Number.isNaN(value.getTime()) ? "" : value.toISOString();
  if (!RFC_3339.test(text) || !isInMonth(text))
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
  return text.replace(
    /(?:\.(\d+))?(Z|[+-]\d\d:\d\d)$/i,
    (_, digits = "", zone) => `.${digits.padEnd(6, "0").slice(0, 6)}${zone}`,
  );
}

/** Nearly all times are whole seconds in UTC, which this reads several times faster than `Date`. */
function millisecondsOf(text: string): number {
  if (text.length !== 20) return Date.parse(text.toUpperCase());
  // Counting years from March puts the leap day last. 1970 began on day 719,468 of that count.
  const month = (pair(text, 5) + 9) % 12;
  const year = pair(text, 0) * 100 + pair(text, 2) - (month < 10 ? 0 : 1);
  const leapDays = (year >> 2) - Math.floor(year / 100) + Math.floor(year / 400);
  const day = year * 365 + leapDays + Math.floor((153 * month + 2) / 5) + pair(text, 8) - 719_469;
  return (((day * 24 + pair(text, 11)) * 60 + pair(text, 14)) * 60 + pair(text, 17)) * 1000;
}

/** The two digits at an offset. */
function pair(text: string, at: number): number {
  return text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - 11 * 48;
}
