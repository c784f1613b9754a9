import { isGoDuration } from "../../syntax.js";

/** Each field's range, and the names of its values from the lowest on. */
const FIELDS: [low: number, high: number, names?: string][] = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"],
  [0, 6, "sun mon tue wed thu fri sat"],
];

/** Whether a CronJob's controller can read a schedule. A time zone belongs in its own field. */
export function isSchedule(schedule: string): boolean {
  if (schedule.startsWith("@every ")) return isGoDuration(schedule.slice(7));
  if (/^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/.test(schedule)) return true;
  const parts = schedule.trim().toLowerCase().split(/\s+/);
  return (
    parts.length === FIELDS.length &&
    FIELDS.every(([low, high, names = ""], index) => {
      const numberOf = (word: string) =>
        /^\+?\d+$/.test(word) ? Number(word) : low + names.split(" ").indexOf(word);
      return (parts[index] as string).split(",").every((range) => {
        const [whole, from, to, step] = /^([^-/]+)(?:-([^-/]+))?(?:\/\+?(\d+))?$/.exec(range) ?? [];
        if (!whole || !from) return range === "";
        if (Number(step) === 0) return false;
        if (from === "*" || from === "?") return true;
        const [start, end] = [numberOf(from), numberOf(to ?? from)];
        return low <= start && start <= end && end <= high;
      });
    })
  );
}
