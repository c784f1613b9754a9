import type { Json } from "@kindsmith/core/model/api";
import { formatPath } from "@kindsmith/runtime/internal";
import { same, without } from "../canonical.js";
import { code, scalarText, sentences, series } from "../wording.js";
import type { Write } from "./judge.js";
import type { Mention } from "./mentions.js";
import { membersOf, placeKey, type Steps, valueAt } from "./places.js";

const MAX_LINES = 6;

/** The lines of an example that matter, as one sentence. */
export function excerptOf({ object, stored }: Write, steps: Steps, mentions: Mention[]): string {
  const linesIn = (whole: Json) => linesOf(valueAt(whole, steps), [], mentions);
  const told = (lines: Line[]) => {
    const [present, absent] = [true, false].map((wanted) =>
      lines.filter(({ text }) => !!text === wanted),
    ) as [Line[], Line[]];
    const [only] = lines;
    if (only?.steps.length === 0)
      return (only.text ? "" : "an object with ") + tell({ ...only, steps });
    const parts = [
      present.length > 0 && `with ${series(present.map(tell), MAX_LINES)}`,
      absent.length > 0 && `without ${series(absent.map(nameOf), MAX_LINES)}`,
    ];
    return sentences(
      steps.length > 0 ? nameOf({ steps }) : "an object",
      parts.filter(Boolean).join(", "),
    );
  };
  const lines = linesIn(object);
  if (!stored) return `${told(lines)}.`;
  const before = linesIn(stored);
  const changed = without(lines, before).map((line) =>
    tell(line.steps.length ? line : { ...line, steps }),
  );
  return `${told(before)}, then updated${changed.length > 0 ? ` to have ${series(changed, MAX_LINES)}` : ""}.`;
}

interface Line {
  steps: Steps;
  /** What follows the place's name. Undefined for a value that is absent. */
  text?: string;
  /** Whether the text is the value itself. */
  exact?: boolean;
}

const nameOf = ({ steps }: Line) => code(formatPath(steps));

function tell(line: Line): string {
  if (line.exact) return code(`${formatPath(line.steps)}: ${line.text}`);
  return line.text ? `${nameOf(line)} ${line.text}` : `no ${nameOf(line)}`;
}

/** Where no mention goes deeper, a line says that an object is there, and shows the items of a list. */
function linesOf(value: Json | undefined, steps: Steps, mentions: Mention[]): Line[] {
  if (value === undefined) return [{ steps }];
  const members = membersOf(value);
  if (typeof value === "string" && value.length > 40) {
    return [{ steps, text: `of ${[...value].length} characters` }];
  }
  if (typeof value !== "object" || value === null) {
    return [{ steps, text: scalarText(value), exact: true }];
  }
  const isList = Array.isArray(value);
  const inner = mentions
    .filter((mention) => placeKey(mention.steps.slice(0, -1)) === placeKey(steps))
    .flatMap((mention) => mention.steps.slice(-1));
  if (members.length === 0 && (isList || inner.length === 0)) {
    return [{ steps, text: isList ? "[]" : "{}", exact: true }];
  }
  const isRepeat = isList && value.length === 2 && same(value[0], value[1]);
  if (isRepeat && inner.length === 0) return [{ steps, text: "with the same item twice" }];
  const holdsScalars = members.every(([, member]) => typeof member !== "object");
  const showsAll = members.length <= 3 && (holdsScalars || (isList && inner.length > 0));
  if (isList ? !showsAll : inner.length === 0 && !showsAll) {
    const unit = isList ? "item" : "key";
    return [{ steps, text: members.length > 1 ? `with ${members.length} ${unit}s` : "set" }];
  }
  const names = isList || inner.length === 0 ? members.map(([step]) => step) : inner;
  return names.flatMap((step) => linesOf(valueAt(value, [step]), [...steps, step], mentions));
}
