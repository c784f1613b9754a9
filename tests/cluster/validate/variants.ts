// One-edit variants of a valid object, of the sorts that people make by mistake.

/** What is set in place of a value. `undefined` removes it. */
function replacementsOf(value) {
  const common = [undefined, null, typeof value === "string" ? 7 : "seven"];
  if (typeof value === "string") return [...common, "Not_Valid!", "", value.toUpperCase()];
  if (typeof value === "number") return [...common, -1, 0, 70000, 1.5];
  if (typeof value === "boolean") return [...common, !value];
  if (Array.isArray(value)) return [...common, [], [...value, ...value.slice(0, 1)]];
  return [...common, {}];
}

function* places(parent, trail = []) {
  for (const [key, value] of Object.entries(parent)) {
    const path = [...trail, key];
    if (["apiVersion", "kind", "metadata.namespace"].includes(path.join("."))) continue;
    yield { path, value };
    if (value && typeof value === "object") yield* places(value, path);
  }
}

function edited(object, path, change) {
  const copy = structuredClone(object);
  const parent = path.slice(0, -1).reduce((value, key) => value[key], copy);
  change(parent, path.at(-1));
  return JSON.parse(JSON.stringify(copy));
}

/** Every variant, as a description and a function that makes it. */
export function* variantsOf(object, replacements = replacementsOf) {
  for (const { path, value } of places(object)) {
    const variant = (what, change) => ({
      edit: `${what} at ${path.join(".")}`,
      make: () => edited(object, path, change),
    });
    for (const replacement of replacements(value)) {
      yield variant(JSON.stringify(replacement)?.slice(0, 30) ?? "nothing", (parent, key) => {
        if (replacement === undefined && Array.isArray(parent)) parent.splice(key, 1);
        else parent[key] = replacement;
      });
    }
    if (/^\d+$/.test(path.at(-1))) continue;
    yield variant("misspelling", (parent, key) => {
      parent[`${key}x`] = value;
      delete parent[key];
    });
  }
}
