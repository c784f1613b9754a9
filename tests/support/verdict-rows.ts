// Reads tests/fixtures/verdicts, whose README describes the rows.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { embeddedApi } from "@kindsmith/codegen";
import { apiVersionOf } from "@kindsmith/core/model/query";
import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import { createValidator } from "@kindsmith/validate";
import { crd } from "@kindsmith/validate/crd";
import { parse } from "yaml";
import { root } from "./paths.js";

const folder = join(root, "tests/fixtures/verdicts");
const bases = parse(readFileSync(join(folder, "bases.yaml"), "utf8"), { maxAliasCount: -1 });

function edited(base, prefix, edits, name) {
  const object = JSON.parse(JSON.stringify({ metadata: { name: "x" }, ...bases[base] }));
  if (object.metadata.name === "x") object.metadata.name = name;
  for (const [path, value] of Object.entries(parse(`{${edits}}`))) {
    const steps = (path.startsWith("/") ? path.slice(1) : `${prefix}.${path}`)
      .split(".")
      .filter(Boolean);
    let owner = object;
    steps.slice(0, -1).forEach((step, index) => {
      owner[step] ??= /^\d+$/.test(steps[index + 1]) ? [] : {};
      owner = owner[step];
    });
    if (value === null) delete owner[steps.at(-1)];
    else owner[steps.at(-1)] = value;
  }
  return object;
}

/** Each row has `place`, `verdict` and `object`, and an update has `old`. */
export function readRows(file) {
  let [base, prefix] = [];
  return readFileSync(join(folder, file), "utf8")
    .split("\n")
    .flatMap((line, index) => {
      const [, verdict, rest] = /^(\S+) +(.*)/.exec(line) ?? [];
      if (verdict === "=") [base, prefix = ""] = rest.split(" ");
      if (!verdict || verdict === "=") return [];
      const [edits, oldEdits] = rest.split("=>").reverse();
      const row = { place: `${file}:${index + 1}: ${base} ${rest}`, verdict };
      if (oldEdits === undefined) return [{ ...row, object: edited(base, prefix, edits, "x") }];
      // The old object is really stored, so it needs a name of its own.
      const name = `${file.replace(".txt", "")}-${index + 1}`;
      return [
        {
          ...row,
          old: edited(base, prefix, oldEdits, name),
          object: edited(base, prefix, edits, name),
        },
      ];
    });
}

export const rowFiles = readdirSync(folder).filter((file) => file.endsWith(".txt"));

const validate = createValidator({ crd });

/** Gives the class of an object's kind in a minor, or undefined if that minor lacks it. */
export function modelsOf(minor) {
  const api = embeddedApi(minor);
  const classOf = modelClasses(api);
  return (object) => {
    const kind = api.kinds.find(
      (each) => each.kind === object.kind && apiVersionOf(each) === object.apiVersion,
    );
    return kind && classOf(kind.type);
  };
}

/** Gives an object's problems in a minor, or undefined if that minor lacks its kind. */
export function validatorOf(minor) {
  const modelOf = modelsOf(minor);
  return (object, old) =>
    modelOf(object) && validate(modelOf(object), object, { manifest: true, old });
}

export const errorsIn = (problems) => problems.filter(({ severity }) => severity === "error");

const SERVER_WARNING = /^(deprecated-|duplicate-entry|no-effect|suspicious-value)/;

/** The warnings that stand for the server's own. */
export const serverWarningsIn = (problems) =>
  problems.filter(({ code }) => SERVER_WARNING.test(code));
