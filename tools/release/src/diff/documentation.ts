import { type Finding, NO_ONE } from "./change.js";
import { prose } from "./wording.js";

interface Documented {
  description?: string;
  deprecated?: string;
}

export function compareDocumentation(old: Documented, next: Documented): Finding[] {
  if (next.deprecated && !old.deprecated) {
    // The server's own sentence starts with the kind's name, which a note has in its title.
    const text = prose(next.deprecated).replace(/^\S+\/\S+ \S+ is deprecated/, "Deprecated");
    const message = /^deprecated/i.test(text) ? text : `Deprecated: ${text}`;
    return [{ change: "deprecated", breaks: NO_ONE, message, reason: "It still works." }];
  }
  if (old.deprecated && !next.deprecated) {
    const message = "No longer deprecated.";
    return [{ change: "deprecation-lifted", breaks: NO_ONE, message, reason: "It still works." }];
  }
  const part = (["description", "deprecated"] as const).find(
    (each) => old[each] !== next[each] && wordsOf(old[each]) !== wordsOf(next[each]),
  );
  if (!part) return [];
  return [
    {
      change: "description-changed",
      breaks: NO_ONE,
      message: part === "description" ? "Description changed." : "Deprecation notice changed.",
      reason: "Only the documentation differs.",
      before: old[part],
      after: next[part],
    },
  ];
}

/** A new controller-gen moves line breaks about, which changes nothing for a reader. */
function wordsOf(text = ""): string {
  return text.replace(/\s+/g, " ").trim();
}
