import { CodecError, wrongShape } from "./error.js";

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i;

/**
 * A `Date` that keeps the server's text, microseconds included. Until it is changed,
 * `toISOString` and `toJSON` give that text, so it survives any serializer.
 */
export class Time extends Date {
  readonly #text: string;
  readonly #time: number;
  readonly #micro: boolean;

  constructor(text: string, micro: boolean) {
    super(text);
    this.#text = text;
    this.#time = this.getTime();
    this.#micro = micro;
  }

  override toISOString(): string {
    // Date libraries copy a date with `new date.constructor(milliseconds)`, which gives no text.
    if (this.getTime() === this.#time && typeof this.#text === "string") return this.#text;
    return this.#micro ? withMicroseconds(super.toISOString()) : super.toISOString();
  }
}

/** The text that the server wants for a time: for a MicroTime, exactly six fractional digits. */
export function timeText(value: unknown, micro: boolean): string {
  let text = value;
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime()))
      throw new CodecError("expected a time, found an invalid Date");
    text = value.toISOString();
  }
  if (typeof text !== "string") throw wrongShape("a time", value);
  if (!RFC_3339.test(text)) throw notATime();
  return micro ? withMicroseconds(text) : text;
}

export function toTime(value: unknown, micro: boolean): Time {
  const time = new Time(timeText(value, micro), micro);
  if (Number.isNaN(time.getTime())) throw notATime();
  return time;
}

function notATime(): CodecError {
  return new CodecError("expected a time such as 2024-05-01T12:00:00Z");
}

function withMicroseconds(text: string): string {
  return text.replace(
    /(?:\.(\d+))?(Z|[+-]\d\d:\d\d)$/i,
    (_, digits = "", zone) => `.${digits.padEnd(6, "0").slice(0, 6)}${zone}`,
  );
}
