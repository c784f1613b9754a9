import type { Rule } from "@kindsmith/core/model/api";
import { compareText, groupBy } from "@kindsmith/core/model/collections";
import { tokensOf } from "@kindsmith/validate/internal-cel";
import { canonical, without } from "./canonical.js";
import { type Finding, NO_ONE, WRITERS } from "./change.js";
import { code, prose, wasAndNow } from "./wording.js";

/** What a rule accepts, whatever its layout and its message. */
export function meaningOf({ rule, optionalOldSelf }: Rule): string {
  return [optionalOldSelf ? "?" : "!", ...tokensOf(rule).map(({ text }) => text)].join(" ");
}

export function compareRules(oldRules: Rule[] = [], nextRules: Rule[] = []): Finding[] {
  const [old, next] = [sorted(oldRules), sorted(nextRules)];
  const removed = new Set(without(old, next, meaningOf));
  const removedByMessage = groupBy([...removed].reverse(), ({ message }) => message);
  const findings: Finding[] = [];

  for (const rule of without(next, old, meaningOf)) {
    const earlier = rule.message ? removedByMessage.get(rule.message)?.pop() : undefined;
    if (earlier) removed.delete(earlier);
    findings.push(earlier ? changed(earlier, rule) : added(rule));
  }
  for (const rule of removed) {
    findings.push({
      change: "rule-removed",
      breaks: NO_ONE,
      message: `Validation rule dropped: ${summary(rule)}`,
      reason: "Every object that was valid still is.",
      before: rule.rule,
    });
  }
  const wording = (rule: Rule) => canonical({ ...rule, rule: meaningOf(rule) });
  const oldMeanings = new Set(old.map(meaningOf));
  for (const rule of without(next, old, wording)) {
    if (!oldMeanings.has(meaningOf(rule))) continue;
    findings.push({
      change: "rule-message-changed",
      breaks: NO_ONE,
      message: `A validation rule reports its failure differently: ${summary(rule)}`,
      reason: "The rule accepts the same objects.",
    });
  }
  return findings;
}

function added(rule: Rule): Finding {
  return {
    change: "rule-added",
    breaks: WRITERS,
    message: `New validation rule: ${summary(rule)}`,
    reason: /\boldSelf\b/.test(rule.rule)
      ? "An update that fails it is refused."
      : "An object that fails it is refused.",
    after: rule.rule,
    demand: { rules: [rule] },
  };
}

function changed(old: Rule, next: Rule): Finding {
  return {
    change: "rule-changed",
    breaks: WRITERS,
    message: `Validation rule rewritten: ${summary(next)}`,
    reason: "An object that fails the new rule is refused.",
    details: wasAndNow(old.rule, next.rule),
    before: old.rule,
    after: next.rule,
    demand: { rules: [next] },
  };
}

function summary(rule: Rule): string {
  return rule.message ? prose(rule.message) : `${code(rule.rule)}.`;
}

function sorted(rules: Rule[]): Rule[] {
  return rules.toSorted((a, b) => compareText(canonical(a), canonical(b)));
}
