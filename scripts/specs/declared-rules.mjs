// Turns the `+k8s:` validation tags of the Go types into the table that the validator reads.
import { minorNumber } from "./files.mjs";

/** The rules of earlier minors are all written by hand, and compared with real servers. */
const FIRST_MINOR = 35;

/** Anything else is left out, such as a tag under `ifEnabled`, where a feature gate decides. */
const UNDERSTOOD =
  /^(required|unionMember|opaqueType|unique(=[\w,]+)?|(eachVal=|eachKey=)?(format=[-\w]+|(minimum|maximum|maxItems|maxLength|maxBytes)=-?\d+))$/;

const STAGE = /^k8s:(alpha|beta)\(.*?\)=\+/;

/**
 * The rules that one field's tags declare, such as `maxItems=8`, or `unique=name` for a list's keys.
 *
 * @param {string[]} tags
 */
export function rulesIn(tags) {
  const rules = tags
    .filter((tag) => tag.startsWith("k8s:"))
    .map((tag) => tag.replace(STAGE, "").replace(/\+?k8s:|"|\s+#.*/g, ""));
  const keys = rules.flatMap((rule) => /^listMapKey=(.*)/.exec(rule)?.[1] ?? []);
  const mayBeLeftOut = tags.some((tag) => /^(optional$|default=)/.test(tag));
  return rules
    .map((rule) => {
      if (rule === "required" && mayBeLeftOut) return "";
      if (rule === "eachVal=opaqueType") return "opaqueType";
      if (!/^(listType|unique)=(map|set)$/.test(rule)) return rule;
      if (rules.includes("customUnique")) return "";
      return rule.endsWith("set") ? "unique" : `unique=${keys.join()}`;
    })
    .filter((rule) => UNDERSTOOD.test(rule));
}

/**
 * By class, field and rule, the minors whose server enforces the rule.
 *
 * @param {Pick<import("./tables.mjs").Embedded, "minor" | "facts">[]} embedded oldest first
 * @param {Record<string, Record<string, string>>} classNames by module and type
 */
export function declaredRuleTable(embedded, classNames) {
  const fields = embedded
    .filter(({ minor }) => minorNumber(minor) >= FIRST_MINOR)
    .flatMap(({ minor, facts }) =>
      Object.entries(facts.tags).map(([id, tags]) => ({ minor: minorNumber(minor), id, tags })),
    );
  // A server only tries out an alpha tag beside its own code. It counts once some minor enforces it.
  const enforced = new Set(
    fields.flatMap(({ id, tags }) =>
      rulesIn(tags.filter((tag) => !tag.startsWith("k8s:alpha"))).map((rule) => `${id} ${rule}`),
    ),
  );
  /** @param {string} id */
  const typeOf = (id) => id.slice(0, id.lastIndexOf("."));
  // The validator knows only unions that are a type's only one, and have no discriminator.
  const otherUnions = new Set(
    fields
      .filter(({ tags }) => tags.some((tag) => /k8s:union(Discriminator|Member\()/.test(tag)))
      .map(({ id }) => typeOf(id)),
  );

  /** @type {Map<string, Record<string, Record<string, number[]>>>} */
  const table = new Map();
  for (const { minor, id, tags } of fields) {
    const [, module = "", type = "", field = ""] = /^(.*)\/(\w+)\.(.*)$/.exec(id) ?? [];
    const className = classNames[module]?.[type];
    if (!className || field === "metadata") continue;
    for (const rule of rulesIn(tags)) {
      const isUnion = rule === "unionMember";
      if (isUnion && otherUnions.has(typeOf(id))) continue;
      // A union that lacked one of its members would refuse that member.
      if (!isUnion && rule !== "opaqueType" && !enforced.has(`${id} ${rule}`)) continue;
      const ofClass = table.get(className) ?? {};
      const ofField = ofClass[field] ?? {};
      ofField[rule] = [...new Set([...(ofField[rule] ?? []), minor])];
      table.set(className, { ...ofClass, [field]: ofField });
    }
  }
  return table;
}
