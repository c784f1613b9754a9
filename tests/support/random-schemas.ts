// Random CRD schemas, edits of them and values for them. `pick` chooses one of a list's items.
// The pools are small, so that values often sit right at a bound.

const NAMES = ["a", "b", "c", "aB", "port", "ports"];
const STRINGS = ["", "a", "b", "ab", "abc", "10.0.0.1"];
const NUMBERS = [-1, 0, 1, 2, 3, 4, 2 ** 31];
const SIZES = [0, 1, 2, 3];
const RULES = "x-kubernetes-validations";
const OPEN = "x-kubernetes-preserve-unknown-fields";
const rules = (...texts) => texts.map((rule) => [{ rule }]);

const NUMERIC = {
  minimum: SIZES,
  maximum: SIZES,
  exclusiveMaximum: [true],
  multipleOf: [1, 2, 4],
  default: [2],
  anyOf: [[{ minimum: 2 }], [{ minimum: 2 }, { maximum: 0 }]],
  not: [{ enum: [1] }, { enum: [2] }],
};

/** By type, the values that each keyword may take. */
const KEYWORDS = {
  string: {
    enum: [["a"], ["a", "b"], ["b", "a"], ["a", "abc"]],
    minLength: SIZES,
    maxLength: SIZES,
    pattern: ["^a", "b$"],
    format: ["ipv4", "byte", "date-time"],
    default: ["a"],
  },
  integer: { ...NUMERIC, format: ["int32", "int64"], [RULES]: rules("self > 0", "self != 2") },
  number: NUMERIC,
  boolean: { default: [true, false] },
  array: { minItems: SIZES, maxItems: SIZES, "x-kubernetes-list-type": ["atomic", "set"] },
  map: { minProperties: SIZES, maxProperties: SIZES },
  object: { [OPEN]: [true], maxProperties: [1, 2] },
};
const EVERYWHERE = { nullable: [true], description: ["One.", "Two.", "Deprecated: gone soon."] };

const sortOf = (schema) => (schema.additionalProperties ? "map" : schema.type);
const childrenOf = (schema) => [
  ...Object.values(schema.properties ?? {}),
  ...[schema.items ?? schema.additionalProperties ?? []].flat(),
];
const allIn = (schema) => [schema, ...childrenOf(schema).flatMap(allIn)];

export function schemaOf(pick, depth = 0) {
  const sorts = Object.keys(KEYWORDS).slice(0, depth < 2 ? undefined : 4);
  const sort = depth === 0 ? "object" : pick(sorts);
  const schema = { type: sort === "map" ? "object" : sort };
  if (sort === "array") schema.items = schemaOf(pick, depth + 1);
  if (sort === "map") schema.additionalProperties = schemaOf(pick, depth + 1);
  if (sort === "object") {
    schema.properties = {};
    for (let n = pick([1, 2, 3]); n > 0; n--) addField(schema, pick, depth);
  }
  for (let n = pick([0, 1, 2]); n > 0; n--) setKeyword(schema, pick);
  return schema;
}

function addField(schema, pick, depth) {
  const name = pick(NAMES);
  schema.properties[name] = schemaOf(pick, depth + 1);
  if (pick([true, false, false, false])) toggleRequired(schema, name);
  return name;
}

function toggleRequired(schema, name) {
  const others = (schema.required ?? []).filter((other) => other !== name);
  schema.required = schema.required?.includes(name) ? others : [...others, name];
}

function setKeyword(schema, pick) {
  const [keyword, values] = pick(Object.entries({ ...KEYWORDS[sortOf(schema)], ...EVERYWHERE }));
  schema[keyword] = pick(values);
  // The server refuses a CRD whose default fails its own conditions.
  const harmless = ["type", "default", ...Object.keys(EVERYWHERE)];
  if (Object.keys(schema).some((key) => !harmless.includes(key))) delete schema.default;
}

function dropKeyword(schema, pick) {
  const known = { ...KEYWORDS[sortOf(schema)], ...EVERYWHERE };
  delete schema[pick([...Object.keys(schema).filter((key) => key in known), "description"])];
}

/** A copy with one edit, or now and then two. */
export function editOf(original, pick) {
  const root = structuredClone(original);
  for (let n = pick([1, 1, 1, 2]); n > 0; n--) {
    const any = pick(allIn(root));
    const holder = pick(allIn(root).filter(({ properties }) => properties));
    const name = pick(Object.keys(holder.properties));
    const guardNewField = () => {
      const added = addField(holder, pick, 1);
      const [has, hasOld] = [`has(self.${added})`, `has(self.${name})`];
      holder[RULES] = pick(
        rules(`!${has} || ${hasOld}`, `${has} || !${hasOld}`, `!(${has} && ${hasOld})`),
      );
    };
    const removeField = () => {
      if (Object.keys(holder.properties).length === 1) return;
      delete holder.properties[name];
      if (holder.required?.includes(name)) toggleRequired(holder, name);
    };
    pick([
      () => setKeyword(any, pick),
      () => setKeyword(any, pick),
      () => setKeyword(any, pick),
      () => dropKeyword(any, pick),
      () => dropKeyword(any, pick),
      () => addField(holder, pick, 0),
      () => toggleRequired(holder, name),
      () => Object.assign(holder.properties, { [name]: schemaOf(pick, 1) }),
      guardNewField,
      removeField,
    ])();
  }
  return root;
}

/** A value of the schema's structure, which may or may not meet its conditions. */
export function sampleOf(schema, pick) {
  if (schema.nullable && pick([true, false, false])) return null;
  const some = (child) => Array.from({ length: pick(SIZES) }, () => sampleOf(child, pick));
  switch (sortOf(schema)) {
    case "string":
      return pick(schema.enum ?? [...STRINGS, "2020-01-01T00:00:00Z"]);
    case "integer":
      return pick(NUMBERS);
    case "number":
      return pick([...NUMBERS, 1.5]);
    case "boolean":
      return pick([true, false]);
    case "array":
      return some(schema.items);
    case "map":
      return { ...some(schema.additionalProperties) };
    default: {
      const fields = Object.entries(schema.properties)
        .filter(([name]) => schema.required?.includes(name) || pick([true, true, false]))
        .map(([name, child]) => [name, sampleOf(child, pick)]);
      const unknown = schema[OPEN] ? [[pick(NAMES), pick([1, "a"])]] : [];
      return Object.fromEntries([...unknown, ...fields]);
    }
  }
}

/** TypeScript expressions that read every value under `start`. */
export function accessorsOf(schema, start) {
  const inner = schema.items ?? schema.additionalProperties;
  const fields = Object.entries(schema.properties ?? {});
  return [
    start,
    ...(inner ? accessorsOf(inner, `${start}[0]!`) : []),
    ...fields.flatMap(([name, child]) => accessorsOf(child, `${start}.${name}!`)),
  ];
}
