// Our own verdicts on the rows of crd-tables.ts.

import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import { readCrds } from "@kindsmith/core/sources/crd/read";
import { Node } from "@kindsmith/core/sources/io/node";
import { embeddedApi } from "@kindsmith/core/sources/snapshot/embedded";
import { createValidator } from "@kindsmith/validate";
import { cel } from "@kindsmith/validate/cel";
import { crd } from "@kindsmith/validate/crd";
import { re2 } from "@kindsmith/validate/re2";

const validate = createValidator({ cel, crd, re2 });
const builtIn = embeddedApi("1.34");
const judges = new Map();

function judgeFor(api) {
  const classOf = modelClasses(api);
  return (object, options) => {
    const { type } = api.kinds.find(
      ({ group, version, kind }) =>
        kind === object.kind && `${group}/${version}` === object.apiVersion,
    );
    return validate(classOf(type), object, { manifest: true, ...options });
  };
}

/** The problems of an object, which is built in or else of the given CRD. */
export function problemsOf({ crd: definition, object, old }, options = {}) {
  if (!judges.has(definition)) {
    const api = definition ? readCrds([new Node(definition, { file: "crd" })], builtIn) : builtIn;
    judges.set(definition, judgeFor(api));
  }
  return judges.get(definition)(object, { old, ...options });
}

export const errorsOf = (row, options) =>
  problemsOf(row, options).filter(({ severity }) => severity === "error");

export const verdictOn = (row) => (errorsOf(row).length > 0 ? "refused" : "accepted");
