import { type Field, NameScope, type PackagePlan, type TypeDef } from "../kit/index.js";
import { constantName, packageName } from "../python/names.js";
import { KEYWORDS } from "../python/python-file.js";

/** The name to import. Among several targets, the planner gives the option a default. */
export function modelsPackageName(plan: Pick<PackagePlan, "name" | "options">): string {
  return packageName(plan, "pydantic-package", ["pydantic", "pydantic_core", "annotated_types"]);
}

/** What a model already has, and the types that a field would hide from those after it. */
const RESERVED = `bool dict float int list str self read to_dict construct copy from_orm json mro
  parse_file parse_obj parse_raw register schema schema_json update_forward_refs validate
  model_computed_fields model_config model_construct model_copy model_dump model_dump_json
  model_extra model_fields model_fields_set model_json_schema model_parametrized_name
  model_post_init model_rebuild model_validate model_validate_json model_validate_strings`;
const TAKEN = [...KEYWORDS, ...RESERVED.split(/\s+/)];

/** `podIPs` gives `pod_ips`, `$ref` gives `ref` and `3d` gives `field_3d`. */
export function snakeName(text: string): string {
  const words = constantName(text.replace(/[^A-Za-z0-9]+/g, "_")).toLowerCase();
  const name = words.replace(/^_|_$/g, "");
  return /^[a-z]/.test(name) ? name : `field_${name}`;
}

/** The wire name that the base class gives a field without an alias. */
export function impliedAlias(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
}

/** Each field's Python name. None is another field's wire name, as a model takes both. */
export function fieldNames({ fields }: TypeDef): Map<Field, string> {
  const scope = new NameScope([...TAKEN, ...fields.map(({ name }) => name)]);
  const keeps = (name: string) => snakeName(name) === name && !TAKEN.includes(name);
  return new Map(
    fields.map((field) => [
      field,
      keeps(field.name) ? field.name : scope.claim(snakeName(field.name)),
    ]),
  );
}
