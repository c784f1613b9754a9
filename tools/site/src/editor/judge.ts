import type { Json } from "@kindsmith/core/model/api";
import { Node } from "@kindsmith/core/sources/io/node";
import { objectsIn } from "@kindsmith/manifests/objects";
import { isObject } from "@kindsmith/runtime/internal";
import {
  parseYaml,
  parseYamlDocuments,
  type YamlDocument,
  YamlError,
} from "@kindsmith/runtime/yaml";
import { commentsOf } from "@kindsmith/targets/convert/program";
import type { Comments } from "@kindsmith/targets/kit/literals";
import { formatPath, type Problem, type Step } from "@kindsmith/validate";
import { anchorOf } from "../shared/addresses";
import type { Finding, Verdict } from "../shared/editing";
import type { KnownKind, Schemas } from "./schemas";

/** More would stall the page while the reader types. */
const MAX_CHARACTERS = 1_000_000;

type Remark = Pick<Problem, "severity" | "steps" | "code" | "message">;

export interface JudgedObject {
  known: KnownKind;
  manifest: Record<string, Json>;
  comments: Comments | undefined;
}

/**
 * What the server would say to the manifests in a text.
 *
 * @param old the stored object, if the first is an update of it
 * @returns with the verdict, the objects, if each is of a kind that the site has
 */
export async function judge(text: string, schemas: Schemas, old?: string) {
  const whole = (outcome: Verdict["outcome"], message: string, place = { line: 1, column: 1 }) => {
    const severity = outcome === "refused" ? "error" : "warning";
    const findings: Finding[] = [
      { severity, path: "", message, line: place.line, column: place.column },
    ];
    return { outcome, findings, objects: [] };
  };
  if (text.length > MAX_CHARACTERS) {
    return whole("unchecked", "is over a million characters; check it with kindsmith validate");
  }
  let documents: YamlDocument[];
  try {
    documents = parseYamlDocuments(text);
  } catch (error) {
    if (error instanceof YamlError) return whole("refused", error.reason, error);
    throw error;
  }

  const findings: Finding[] = [];
  const objects: (JudgedObject | undefined)[] = [];
  const located = documents.flatMap((document) =>
    objectsOf(document).map(({ value, at }) => ({
      value,
      locate: (path: Step[]) => document.locate([...at, ...path]),
    })),
  );
  const comments = commentsOf(text, located);
  let isUnchecked = false;
  for (const document of documents) {
    findings.push(...findingsInText(document));
    for (const { value: manifest, at } of objectsOf(document)) {
      const known = await schemas.find(manifest.apiVersion, manifest.kind);
      const stored = old && objects.length === 0 ? parseYaml(old)[0] : undefined;
      const remarks = known?.validate(known.kind, manifest, stored) ?? [
        await withoutSchema(manifest, schemas),
      ];
      objects.push(known && { known, manifest, comments: comments[objects.length] });
      isUnchecked ||= remarks.some(({ code }) => code === "not-checked");
      for (const remark of remarks) {
        const { severity, steps, message } = remark;
        const href = known && fieldHref(known, remark);
        findings.push({
          severity,
          path: formatPath(steps),
          message,
          href,
          ...document.locate([...at, ...steps]),
        });
      }
    }
  }
  const isRefused = findings.some(({ severity }) => severity === "error");
  const outcome: Verdict["outcome"] = isRefused
    ? "refused"
    : isUnchecked || !objects.length
      ? "unchecked"
      : "accepted";
  findings.sort((a, b) => a.line - b.line);
  return {
    outcome,
    findings,
    objects: objects.includes(undefined) ? [] : (objects as JudgedObject[]),
  };
}

/** A document's objects, as `validate` finds them. An item may take its kind from its list. */
function objectsOf({ value }: YamlDocument) {
  return [...objectsIn(new Node(value, { file: "" }))].map(({ node, at, apiVersion, kind }) => {
    const own = (isObject(node.value) ? node.value : {}) as Record<string, Json>;
    return { value: apiVersion && kind ? { ...own, apiVersion, kind } : own, at };
  });
}

function findingsInText({ duplicates, ignoredFrom }: YamlDocument): Finding[] {
  const repeated = duplicates.map(({ path, line, column }): Finding => {
    return {
      severity: "warning",
      path: formatPath(path),
      message: "duplicate key; only the last counts",
      line,
      column,
    };
  });
  const message = "kubectl ignores the text from here to the next ---";
  return ignoredFrom
    ? [...repeated, { severity: "warning", path: "", message, ...ignoredFrom }]
    : repeated;
}

async function withoutSchema(
  { apiVersion, kind }: Record<string, Json>,
  schemas: Schemas,
): Promise<Remark> {
  const error = (field: string, message: string) =>
    ({ severity: "error", steps: [field], code: "invalid", message }) satisfies Remark;
  if (typeof apiVersion !== "string")
    return error("apiVersion", "is required, and must be a string");
  if (typeof kind !== "string") return error("kind", "is required, and must be a string");
  if (!(await schemas.hasGroupOf(apiVersion))) {
    const message = `was not checked, because this site does not describe ${apiVersion}`;
    return { severity: "warning", steps: ["kind"], code: "not-checked", message };
  }
  const others = (await schemas.served())
    .filter((each) => each.kind === kind)
    .map((each) => each.apiVersion);
  const absence = `${apiVersion} ${kind} is not served in ${schemas.scope.title}`;
  return others[0]
    ? error("apiVersion", `${absence}; use ${others.join(" or ")}`)
    : error("kind", absence);
}

/** A field that does not exist has no place, so its link leads to those that do. */
function fieldHref({ href }: KnownKind, { steps, code }: Remark): string {
  const names = (code === "unknown-field" ? steps.slice(0, -1) : steps).filter(
    (step) => typeof step === "string",
  );
  return `${href}#${anchorOf(names) || "page:top"}`;
}
