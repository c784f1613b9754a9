// Timestamps and durations, to the nanosecond.
import { isDate, isGoDuration } from "../syntax.js";
import { Duration, type Library, refuse, SECOND, Timestamp } from "./values.js";

const MILLISECOND = 1_000_000n;
const MINUTE = 60n * SECOND;
const HOUR = 60n * MINUTE;
const DAY = 24n * HOUR;

const UNITS: [RegExp, bigint][] = [
  [/^(ns$|nano)/, 1n],
  [/^([uµμ]s$|micro)/, 1000n],
  [/^(ms$|milli)/, MILLISECOND],
  [/^(s$|sec)/, SECOND],
  [/^(m$|min)/, MINUTE],
  [/^(hr?$|hour)/, HOUR],
  [/^(d$|day)/, DAY],
  [/^(wk?$|week)/, 7n * DAY],
];

const nanosPer = (unit = "") => UNITS.find(([name]) => name.test(unit.toLowerCase()))?.[1] ?? 0n;

export function parseDuration(text: string): Duration {
  return new Duration(nanosOf(text) ?? refuse("a string is not a duration"));
}

/** Undefined for text that is no duration in Go's syntax. */
export function nanosOf(text: string): bigint | undefined {
  if (!isGoDuration(text)) return undefined;
  let nanos = 0n;
  for (const [, whole = "", fraction = "", unit] of text.matchAll(/(\d*)\.?(\d*)([^-+.\d]+)/g)) {
    nanos += (BigInt(whole + fraction) * nanosPer(unit)) / 10n ** BigInt(fraction.length);
  }
  return text.startsWith("-") ? -nanos : nanos;
}

/** A field of the format `duration` may also count days and weeks, and spell its units out. */
export function durationOfField(text: string): Duration {
  if (isGoDuration(text)) return parseDuration(text);
  let nanos = 0n;
  for (const [, count = "", unit] of text.matchAll(/(?<!\d)(\d+)\s*([a-zµ]+)/gi)) {
    nanos += BigInt(count) * nanosPer(unit);
  }
  return new Duration(BigInt.asIntN(64, nanos));
}

const TIMESTAMP =
  /^(.{10})T([01]\d|2[0-3]):([0-5]\d:[0-5]\d)(?:[.,](\d+))?(?:Z|([-+](?:[01]\d|2[0-4]):[0-6]\d))$/;

export function parseTimestamp(text: string): Timestamp {
  const [, date = "", hour, rest, fraction = "", zone] = TIMESTAMP.exec(text) ?? [];
  if (!isDate(date)) refuse("a string is not a timestamp");
  const offset = zone ? offsetOf(zone) : 0;
  const millis = Date.parse(`${date}T${hour}:${rest}Z`) - offset * 60_000;
  const nanos = BigInt(millis) * MILLISECOND + BigInt(fraction.padEnd(9, "0").slice(0, 9));
  return new Timestamp(nanos, offset);
}

export const timestampOfField = (text: string) =>
  parseTimestamp(text.length === 10 ? `${text}T00:00:00Z` : text);

/** The minutes in an offset such as `-08:00`. */
function offsetOf(zone: string): number {
  const [, minus, hours, minutes] = /^(?:(-)|\+)?(\d+):(\d+)$/.exec(zone) ?? refuse(NO_ZONE);
  return (minus ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

const NO_ZONE = "a string is not a time zone";

const floorTo = (nanos: bigint, unit: bigint) => (nanos - (((nanos % unit) + unit) % unit)) / unit;

export const secondsOf = ({ nanos }: Timestamp) => floorTo(nanos, SECOND);

export function formatTimestamp(time: Timestamp): string {
  const { nanos, offset } = time;
  const clock = new Date(Number(secondsOf(time)) * 1000 + offset * 60_000).toISOString();
  const fraction = `.${String(nanos - secondsOf(time) * SECOND).padStart(9, "0")}`;
  const zone = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  const suffix = offset === 0 ? "Z" : (offset < 0 ? "-" : "+") + zone;
  return clock.slice(0, 19) + fraction.replace(/\.?0*$/, "") + suffix;
}

const zones = new Map<string, Intl.DateTimeFormat>();

function offsetIn(zone: string, millis: number): number {
  if (zone === "" || zone === "UTC" || zone === "Local") return 0;
  if (zone.includes(":")) return offsetOf(zone);
  let format = zones.get(zone);
  try {
    format ??= new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
  } catch {
    refuse(NO_ZONE);
  }
  // Intl takes a name in any case, and the server only as it is spelt.
  const { timeZone } = format.resolvedOptions();
  if (timeZone !== zone && timeZone.toLowerCase() === zone.toLowerCase()) refuse(NO_ZONE);
  zones.set(zone, format);
  return offsetOf(/GMT([-+]\d+:\d+)/.exec(format.format(millis))?.[1] ?? "0:0");
}

/** @param unit for a duration, the unit in which the same method gives its whole length */
const part =
  (read: (clock: Date) => number, unit = 1n) =>
  (time: Timestamp | Duration, zone = "") => {
    if (time instanceof Duration) return time.nanos / unit;
    const millis = Number(floorTo(time.nanos, MILLISECOND));
    return BigInt(read(new Date(millis + offsetIn(zone, millis) * 60_000)));
  };

export const time: Library = {
  getFullYear: part((clock) => clock.getUTCFullYear()),
  getMonth: part((clock) => clock.getUTCMonth()),
  getDate: part((clock) => clock.getUTCDate()),
  getDayOfMonth: part((clock) => clock.getUTCDate() - 1),
  getDayOfWeek: part((clock) => clock.getUTCDay()),
  getDayOfYear: part((clock) => (clock.getTime() - clock.setUTCMonth(0, 1)) / 86_400_000),
  getHours: part((clock) => clock.getUTCHours(), HOUR),
  getMinutes: part((clock) => clock.getUTCMinutes(), MINUTE),
  getSeconds: part((clock) => clock.getUTCSeconds(), SECOND),
  getMilliseconds: part((clock) => clock.getUTCMilliseconds(), MILLISECOND),
};
