// Random rules and conditions on one small object, and values for it. `pick` chooses one of a list's
// items. The pools are small, so that one rule often follows from another.

const TEXTS = ["", "a", "ab", "b"];
const NUMBERS = [0, 1, 2, 3];

/** The old fields. The new API has `fresh` as well, and one more `mode`. */
export function fieldsOf(pick) {
  const some = (...options) => Object.assign({}, pick(options));
  const item = {
    type: "object",
    properties: { n: { type: "integer" }, s: { type: "string", maxLength: 9 } },
  };
  return {
    n: { type: "integer", ...some({}, { minimum: 1 }, { maximum: 2 }, { default: 1 }) },
    m: { type: "integer", ...some({}, { minimum: 0, maximum: 2 }, { nullable: true }) },
    s: { type: "string", maxLength: 9, ...some({}, { minLength: 1 }, { pattern: "^a" }) },
    mode: { type: "string", enum: ["a", "b"] },
    items: {
      type: "array",
      maxItems: pick([1, 3]),
      items: { ...item, ...some({}, { required: ["n"] }) },
    },
  };
}

export function ruleOf(pick, depth = 0, holder = "self") {
  const isTop = holder === "self";
  const order = () => pick(["<", "<=", "==", "!=", ">", ">="]);
  const text = () => `'${pick(TEXTS)}'`;
  const inner = () => ruleOf(pick, depth + 1, holder);
  const ofItem = () => ruleOf(pick, depth + 1, "x");
  const leaves = [
    () => `has(${holder}.${pick(isTop ? ["n", "m", "s", "mode", "items"] : ["n", "s"])})`,
    () => `${holder}.n ${order()} ${pick(NUMBERS)}`,
    () => `${holder}.n ${order()} self.m`,
    () => `${holder}.?n.orValue(1) + 1 ${order()} ${pick(NUMBERS)}`,
    () => `${holder}.s ${pick(["==", "!="])} ${text()}`,
    () => `${holder}.s.${pick(["startsWith", "endsWith", "matches"])}(${text()})`,
    () => `size(${holder}.s) ${order()} ${pick(NUMBERS)}`,
    () => `self.mode in [${text()}, ${text()}]`,
    () => `size(self.items) ${order()} ${pick(NUMBERS)}`,
  ];
  const branches = [
    () => `(${inner()} || ${inner()})`,
    () => `(${inner()} || ${inner()})`,
    () => `(${inner()} && ${inner()})`,
    () => `!(${inner()})`,
    () => `(${inner()} ? ${inner()} : true)`,
    () => `self.items.${pick(["all", "exists", "exists_one"])}(x, ${ofItem()})`,
    () => `self.items.filter(x, ${ofItem()}).size() ${order()} ${pick([0, 1])}`,
  ];
  return pick(
    depth < 2 && pick([true, true, false]) ? branches.slice(0, isTop ? undefined : 5) : leaves,
  )();
}

/** A rule with one of its parts replaced, or with one more. */
export function ruleLike(rule, pick) {
  const swap = (pattern, options) => () => {
    const { index, 0: found } = pick([...rule.matchAll(pattern), { index: 0, 0: "" }]);
    return found ? rule.slice(0, index) + pick(options) + rule.slice(index + found.length) : rule;
  };
  return pick([
    swap(/\d/g, NUMBERS),
    swap(/[<>]=?/g, ["<", "<=", ">", ">="]),
    swap(
      /'\w*'/g,
      TEXTS.map((text) => `'${text}'`),
    ),
    swap(/&&|\|\|/g, ["&&", "||"]),
    swap(/\.(all|exists|exists_one)\(/g, [".all(", ".exists(", ".exists_one("]),
    swap(/has\([\w.]+\)/g, ["has(self.fresh)", "true"]),
    () => `${rule} ${pick(["||", "&&"])} ${ruleOf(pick, 1)}`,
    () => `${ruleOf(pick, 2)} ? ${rule} : ${ruleOf(pick, 2)}`,
    () => ruleOf(pick),
  ])();
}

export function branchesOf(pick, names) {
  const branch = () =>
    pick([
      { required: [pick(names)] },
      { required: [pick(names)] },
      { not: { required: [pick(names)] } },
      { properties: { n: { [pick(["minimum", "maximum"])]: pick(NUMBERS) } } },
      { required: ["mode"], properties: { mode: { enum: [pick(TEXTS)] } } },
      { properties: { s: { pattern: pick(["^a", "b$"]) } } },
    ]);
  return Array.from({ length: pick([1, 2]) }, branch);
}

export function objectOf(pick) {
  const some = (pools) =>
    Object.fromEntries(
      Object.entries(pools).flatMap(([name, pool]) =>
        pick([1, 1, 1, 0]) ? [[name, pick(pool)]] : [],
      ),
    );
  const items = Array.from({ length: pick(NUMBERS) }, () => some({ n: NUMBERS, s: TEXTS }));
  const pools = { n: [-1, ...NUMBERS], m: [null, ...NUMBERS], s: [...TEXTS, "abab"] };
  return some({ ...pools, mode: ["a", "b"], items: [items] });
}
