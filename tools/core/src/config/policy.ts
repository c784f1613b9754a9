import * as v from "valibot";
import { didYouMean } from "../suggest.js";
import { CHANGE_NAMES } from "./change-names.js";
import {
  listOf,
  mapOf,
  oneOf,
  optional,
  type Read,
  type Reader,
  required,
  settings,
  text,
  word,
} from "./fields.js";

const change: Reader<string> = v.picklist(CHANGE_NAMES, ({ input: name }) => {
  if (typeof name !== "string") return "expected the name of a change";
  const related = CHANGE_NAMES.filter((each) => each.split("-")[0] === name.split("-")[0]);
  const otherwise =
    related.length > 0
      ? `try ${related.join(", ")}`
      : "kindsmith diff --format json names each one";
  const advice = didYouMean(name, CHANGE_NAMES) || `; ${otherwise}`;
  return `no change is called ${JSON.stringify(name)}${advice}`;
});

/** An empty place is no place. */
const place = v.pipe(
  text,
  v.transform((place) => place || undefined),
);

const acceptedChange = () =>
  settings("A breaking change that calls for a minor release only.", {
    change: required("As kindsmith diff --format json names it.", change),
    apiVersion: optional("The group version. Any by default.", word),
    type: optional("The kind or the named type. A * stands for any text.", place),
    path: optional("The field's path in it. A * stands for any text.", place),
    reason: required("Why the change is acceptable, for the notes.", word),
  });

/** One breaking change that calls for a minor release only. */
export interface AcceptedChange extends Read<typeof acceptedChange> {}

export const policy = {
  accept: optional("Breaking changes that the notes still tell of.", listOf(acceptedChange())),
  levels: optional(
    "By the name of a change, the bump that it calls for in place of the usual one.",
    mapOf(change, oneOf("minor", "major")),
  ),
};
