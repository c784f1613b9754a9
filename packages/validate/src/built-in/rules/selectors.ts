import type { Field } from "../../field.js";
import { all, type Check, each, fields, forbidden, given, oneOf, required } from "../checks.js";
import { labels, labelValue, qualifiedName } from "../names.js";

/** A requirement has values exactly when its operator compares with them. */
export const valuesFitOperator: Check = (requirement) => {
  const operator = requirement.get("operator").text;
  const values = requirement.get("values");
  const reason = `when operator is ${operator}`;
  if (/^(Not)?In$/.test(operator) && !values.filled) values.missing(reason);
  if (/^(Exists|DoesNotExist)$/.test(operator)) forbidden(reason)(values);
  if (/^[GL]t$/.test(operator) && values.members().length !== 1) {
    values.fail(`must have one item ${reason}`);
  }
};

export const labelSelector = fields({
  matchLabels: labels,
  matchExpressions: each(
    fields(
      {
        key: qualifiedName,
        operator: [required, oneOf("In", "NotIn", "Exists", "DoesNotExist")],
        values: each(labelValue),
      },
      valuesFitOperator,
    ),
  ),
});

/** Reports the labels that a workload's selector asks for and its pod template lacks. */
export function checkSelects(matchLabels: Field, expressions: Field[], template: Field): void {
  const own = template.get("metadata", "labels");
  const unmet = [
    ...matchLabels.members().flatMap(({ key, value }) => {
      return value === undefined || own.get(key as string).value === value ? [] : [key];
    }),
    ...expressions.filter((each) => !meets(own, each)).map((each) => each.get("key").text),
  ];
  if (unmet.length > 0) {
    own.fail(`must match the selector, but do not for ${JSON.stringify(unmet).slice(1, -1)}`);
  }
}

function meets(own: Field, requirement: Field): boolean {
  const label = own.get(requirement.get("key").text);
  const operator = requirement.get("operator").text;
  const listed = requirement
    .get("values")
    .members()
    .some(({ value }) => value === label.value);
  if (operator === "In") return listed;
  if (operator === "NotIn") return !listed;
  return operator === "Exists" ? label.present : operator !== "DoesNotExist" || !label.present;
}

/** The selector of a spec must pick the pods of its template. */
export const selectsTemplate: Check = (spec) => {
  const selector = spec.get("selector");
  const expressions = selector.get("matchExpressions").members();
  checkSelects(selector.get("matchLabels"), expressions, spec.get("template"));
};

export const workloadSelector = all(given, labelSelector, (selector) => {
  const empty =
    !selector.get("matchLabels").keys.length && !selector.get("matchExpressions").filled;
  if (selector.present && empty) selector.fail("must have matchLabels or matchExpressions");
});
