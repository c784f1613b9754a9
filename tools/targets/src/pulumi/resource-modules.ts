import {
  docComment,
  fieldDoc,
  indent,
  ModuleFile,
  type ModuleRef,
  memberName,
  type OutputFile,
  requiredOnInput,
  stringLiteral,
  valueLiteral,
} from "../kit/index.js";
import type { Layout } from "./layout.js";
import { MemberWriter, PULUMI } from "./members.js";
import type { Resource } from "./resources.js";

/** The argument from which the runtime learns the provider's version. */
export const LOAD_OFFICIAL_MANIFEST = '() => require("@pulumi/kubernetes/package.json")';

/** One group version's classes: their declarations and their code. */
export function resourceModule(
  layout: Layout,
  module: string,
  resources: Resource[],
  runtime: ModuleRef,
): OutputFile[] {
  const declarations = new ModuleFile(layout.path(module), "d.ts");
  for (const resource of resources) {
    for (const patch of [false, true]) declareClass(layout, declarations, resource, patch);
  }

  const code = new ModuleFile(layout.path(module), "js", ["define", "kind"]);
  const parameters = [
    code.namespace(PULUMI, "pulumi"),
    LOAD_OFFICIAL_MANIFEST,
    stringLiteral(module),
  ];
  const factory = `${code.namespace(runtime, "runtime")}.resourceModule`;
  code.add(`const define = ${factory}(${parameters.join(", ")});\nlet kind;`);
  for (const { names, data } of resources) {
    // No class is given a local name, which could hide a global such as `Object`.
    code.add(`kind = ${valueLiteral(data)};`);
    code.exportAlias("define.resource(kind)", names.resource);
    code.exportAlias("define.patch(kind)", names.patch);
  }
  if (resources.every(({ type }) => type.custom)) code.add("define.register();");
  return [declarations.render(), code.render()];
}

function declareClass(layout: Layout, file: ModuleFile, resource: Resource, patch: boolean): void {
  const { type, kind, names, inputs } = resource;
  const [name, args] = patch
    ? [names.patch, names.patchArgs]
    : [names.resource, names.resourceArgs];
  const pulumi = file.namespace(PULUMI, "pulumi");
  const outputs = new MemberWriter(layout, file, "output", patch);
  const opts = `opts?: ${pulumi}.CustomResourceOptions`;
  const optional = patch || !inputs.some(requiredOnInput) ? "?" : "";
  const id = kind.resource?.scope === "Namespaced" ? "`namespace/name`" : "its name";
  const members = [
    `/** Looks up an object that exists, by ${id}. Pulumi reads it and never changes it. */`,
    `static get(name: string, id: ${pulumi}.Input<${pulumi}.ID>, ${opts}): ${name};`,
    "/** Whether a value is a resource of this type, whichever SDK made it. */",
    `static isInstance(obj: any): obj is ${name};`,
    ...resource.properties.map((field) => {
      const value = `${pulumi}.Output<${outputs.valueOf(type, field)}>`;
      return `${fieldDoc(field)}readonly ${memberName(field.name)}: ${value};`;
    }),
    "/** Registers the resource under a name that is unique for its type in the stack. */",
    `constructor(name: string, args${optional}: ${args}, ${opts});`,
  ];
  const deprecated = kind.deprecated ?? type.deprecated;
  const description = patch ? patchDescription(kind.kind) : type.description;
  const heading = `export declare class ${name} extends ${pulumi}.CustomResource`;
  const body = indent(members.join("\n"));
  file.add(`${docComment({ description, deprecated })}${heading} {\n${body}\n}`);

  const doc = { description: `The arguments of \`${name}\`.` };
  file.add(new MemberWriter(layout, file, "input", patch).interfaceOf(args, doc, type, inputs));
}

function patchDescription(kind: string): string {
  return (
    `Sets some fields of an existing ${kind} with server-side apply. \`metadata.name\` says which ` +
    "object. A field that another manager owns is a conflict, unless the annotation " +
    '`pulumi.com/patchForce` is `"true"`.'
  );
}
