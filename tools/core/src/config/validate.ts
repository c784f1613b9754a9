import * as v from "valibot";
import {
  flag,
  listOf,
  mapOf,
  oneOf,
  oneOrMore,
  optional,
  pathIn,
  required,
  settings,
  text,
  word,
} from "./fields.js";
import { api } from "./sources.js";

const variable = v.pipe(
  text,
  v.regex(/^[A-Za-z_][A-Za-z0-9_]*$/, "a variable's name has letters, digits and _"),
);

export function validate(folder: string) {
  return settings("What kindsmith validate checks, and how.", {
    paths: v.optional(
      required("What to check when the command names no path.", oneOrMore(pathIn(folder))),
      ["."],
    ),
    crds: optional(
      "More CRDs, as --crd takes them. Those of sources and packages always count.",
      listOf(api(folder)),
    ),
    render: optional(
      "True also builds the charts and overlays that need the network, and false builds none.",
      flag,
    ),
    exclude: optional("Globs of the files and folders to leave out.", listOf(word)),
    skipKinds: optional(
      "The kinds to leave out, as Kind, group/Kind or group/version/Kind.",
      listOf(word),
    ),
    variables: optional(
      "The values of Flux's variables. An empty object switches substitution on too.",
      mapOf(variable, text),
    ),
    ignoreUnknownKinds: optional("An object that there is no schema for is no error.", flag),
    failOn: optional(
      "The least severe finding that gives exit status 1. It is error by default.",
      v.pipe(
        v.unknown(),
        v.transform((level) => (level === "" ? "error" : level)),
        oneOf("error", "warning"),
      ),
    ),
  });
}
