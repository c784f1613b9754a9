import { apiVersionOf, NameScope, type OutputFile } from "../kit/index.js";
import { declareFields, declareJsonMethods } from "./declarations.js";
import { block, GoFile } from "./go-file.js";
import { builtIn, type GoType, metaType, nilable } from "./go-types.js";
import type { GoPackage, GoStruct } from "./layout.js";
import { hasJsonMethods, type StructField, structFields } from "./struct-fields.js";
import { goString } from "./text.js";

/** The form of a struct in which every field is optional, for server-side apply. */
export interface ApplyConfiguration {
  struct: GoStruct;
  /** The type's name. The function that makes one has the name of the struct. */
  name: string;
  fields: StructField[];
  setters: Setter[];
  /** The parameters of that function, which name an object. */
  parameters: ("name" | "namespace")[];
}

export interface Setter {
  name: string;
  field: string;
  type: GoType;
}

export const applyModule = (module: string) => `${module}/apply`;

const TEXT = builtIn("string");
const METADATA: Record<string, GoType> = {
  Name: TEXT,
  Namespace: TEXT,
  ResourceVersion: TEXT,
  Labels: { form: "map", of: TEXT },
  Annotations: { form: "map", of: TEXT },
  Finalizers: { form: "slice", of: TEXT },
  OwnerReferences: { form: "slice", of: metaType("OwnerReference") },
};

/** What controller-runtime asks an object's apply configuration. */
const GETTERS = ["APIVersion", "Kind", "Name", "Namespace"];

const WITHOUT_MANAGED_FIELDS = [
  "// A client reads the server's answer into this, and the server refuses these in the next apply.",
  "in.ManagedFields = nil",
];

const isObject = ({ fields }: GoStruct) =>
  fields.some((f) => f.embedded && f.name === "ObjectMeta");

/** By group version, the apply configurations of all its structs but the lists. */
export function applyConfigurations(packages: GoPackage[]): Map<string, ApplyConfiguration[]> {
  const names = new Map<string, string>();
  for (const { module, structs } of packages) {
    const scope = new NameScope(structs.map(({ name }) => name));
    for (const { name, kind } of structs) {
      if (!kind?.listOf) names.set(`${module} ${name}`, scope.claim(`${name}ApplyConfiguration`));
    }
  }
  const applied = (type: GoType): GoType => {
    if (type.form === "pointer") return nilable(applied(type.of));
    if (type.form !== "named") return { form: type.form, of: applied(type.of) };
    const name = names.get(`${type.module} ${type.name}`);
    return name ? nilable({ ...builtIn(name), module: applyModule(type.module as string) }) : type;
  };
  return new Map(
    packages.map(({ module, structs }) => [
      module,
      structs.flatMap((struct) => {
        const name = names.get(`${module} ${struct.name}`);
        return name ? configurationOf(struct, name, applied) : [];
      }),
    ]),
  );
}

function configurationOf(
  struct: GoStruct,
  name: string,
  applied: (type: GoType) => GoType,
): ApplyConfiguration {
  const { type, kind } = struct;
  const types = new Map(struct.fields.map((field) => [field.json, field.type]));
  const optional = type.fields.map((field) => ({ ...field, required: undefined }));
  const fields = structFields({ ...type, fields: optional }, kind, (field) =>
    applied(types.get(field.name) as GoType),
  ).map((field) => ({ ...field, description: undefined }));
  const own = fields.filter(({ json, embedded }) => json !== undefined && !embedded);
  const scope = new NameScope(fields.map((field) => field.name));
  const settable = [
    ...(isObject(struct) ? Object.entries(METADATA) : []),
    ...own.map((field) => [field.name, field.type] as const),
  ];
  const setters = settable.map(([field, type]) => ({
    name: scope.claim(`With${field}`),
    field,
    type,
  }));
  const parameters: ApplyConfiguration["parameters"] = isObject(struct) ? ["name"] : [];
  if (isObject(struct) && kind?.resource?.scope === "Namespaced") parameters.push("namespace");
  return { struct, name, fields, setters, parameters };
}

export function applyFile(
  modulePath: string,
  module: string,
  configurations: ApplyConfiguration[],
): OutputFile[] {
  const file = new GoFile(modulePath, applyModule(module));
  for (const configuration of configurations) {
    const { struct, name, fields, setters } = configuration;
    file.add(
      declareFields(file, name, fields),
      declareConstructor(configuration),
      ...setters.map((setter) => declareSetter(file, name, setter)),
    );
    if (hasJsonMethods({ kind: struct.kind, fields })) {
      declareJsonMethods(file, name, isObject(struct) ? WITHOUT_MANAGED_FIELDS : []);
    }
    if (!isObject(struct)) continue;
    file.add(
      `// IsApplyConfiguration implements runtime.ApplyConfiguration.\nfunc (in *${name}) IsApplyConfiguration() {}`,
      ...GETTERS.map((field) =>
        block(`func (in *${name}) Get${field}() *string`, [`return &in.${field}`]),
      ),
    );
  }
  const comment = `// Package apply has the apply configurations of ${module}, which send only the fields that were set.
// Each starts from the function that has the name of its struct, and gains fields by its With methods.\n`;
  return file.render("apply.go", comment);
}

function declareConstructor({ struct, name, parameters }: ApplyConfiguration): string {
  const { kind } = struct;
  const statements = [`in := &${name}{}`];
  if (kind) {
    statements.push(
      `in.APIVersion, in.Kind = ${goString(apiVersionOf(kind))}, ${goString(kind.kind)}`,
    );
  }
  for (const each of parameters) statements.push(`in.N${each.slice(1)} = ${each}`);
  const list = parameters.length > 0 ? `${parameters.join(", ")} string` : "";
  const body = kind ? [...statements, "return in"] : [`return &${name}{}`];
  return block(`func ${struct.name}(${list}) *${name}`, body);
}

/** As in client-go, a list is added to, a map is merged into, and all else is replaced. */
function declareSetter(file: GoFile, owner: string, { name, field, type }: Setter): string {
  const setter = (parameter: string, value: string) =>
    block(`func (in *${owner}) ${name}(${parameter}) *${owner}`, [
      `in.${field} = ${value}`,
      "return in",
    ]);
  if (type.form === "map") {
    return setter(`entries ${file.type(type)}`, `${file.wire("Merge")}(in.${field}, entries)`);
  }
  if (type.form === "slice" && file.type(type) !== "[]byte") {
    return setter(`values ...${file.type(type.of)}`, `${file.wire("Append")}(in.${field}, values)`);
  }
  // Another apply configuration comes as the pointer that its own setters return.
  const isBuilt =
    type.form === "pointer" && type.of.form === "named" && type.of.module?.endsWith("/apply");
  if (type.form === "pointer" && !isBuilt) return setter(`value ${file.type(type.of)}`, "&value");
  return setter(`value ${file.type(type)}`, "value");
}
