import {
  ModuleFile,
  type OutputFile,
  propertyKey,
  runtimeChecksOf,
  runtimeClassOptionsOf,
  runtimeFieldChecksOf,
  type ScalarType,
  type Shape,
  stringLiteral,
  type TypeDef,
  valueLiteral,
} from "../kit/index.js";
import { BASE_MODULE, type Layout } from "./layout.js";

const SCALAR_BUILDERS: Partial<Record<ScalarType, string>> = {
  "micro-time": "microTime",
  "int-or-string": "intOrString",
};

/**
 * A module's JavaScript: each class is one pure call, so a bundler drops those that are unused.
 * The base module comes with a second file, which exports its classes and nothing else.
 */
export function classModules(layout: Layout, module: string, format: "js" | "mjs"): OutputFile[] {
  const types = layout.originalsIn(module);
  const names = types.map((type) => type.className);
  const base = format === "mjs" ? layout.base : undefined;
  const isBase = base && module === BASE_MODULE;
  const file = new ModuleFile(isBase ? base.file : layout.pathOf(module), format, names);
  const builders: Record<string, string> = {};
  const runtime = (name: string) => {
    builders[name] ??= file.symbol(base && !isBase ? base : layout.runtime, name);
    return builders[name];
  };
  const homeOf = (type: TypeDef) => (type.module === BASE_MODULE && base) || layout.homeOf(type);

  const schema = (shape: Shape, owner: TypeDef, ofField = {}): string => {
    const more = Object.assign(runtimeChecksOf(shape, owner), ofField) as Record<string, unknown>;
    // What a builder says becomes undefined, and so is left out of the literal.
    const { required } = more;
    if (required) more.required = undefined;
    let text: string;
    if (shape.type === "ref") {
      const type = layout.original(shape.id);
      text = file.symbol(homeOf(type), type.className);
    } else if (shape.type === "array") {
      text = `${runtime("array")}(${schema(shape.items, owner)})`;
    } else if (shape.type === "map") {
      text = `${runtime("map")}(${schema(shape.values, owner)})`;
    } else if (shape.type === "string" && Array.isArray(more.enum)) {
      text = `${runtime("strings")}(${more.enum.map(valueLiteral).join(", ")})`;
      more.enum = undefined;
    } else if (shape.type === "integer" && (more.format === "int32" || more.format === "int64")) {
      text = runtime(more.format);
      more.format = undefined;
    } else {
      text = runtime(SCALAR_BUILDERS[shape.type] ?? shape.type);
    }
    const literal = valueLiteral(more);
    if (literal !== "{}") text = `${runtime("refine")}(${text}, ${literal})`;
    return required ? `${runtime("required")}(${text})` : text;
  };

  for (const type of types) {
    const fields = type.fields.map(
      (field) =>
        `  ${propertyKey(field.name)}: ${schema(field.shape, type, runtimeFieldChecksOf(field, type))},\n`,
    );
    const options = runtimeClassOptionsOf(layout.edition.api, type, layout.kindOf(type));
    const args = [stringLiteral(type.className), `() => ({\n${fields.join("")}})`];
    if (Object.keys(options).length > 0) args.push(valueLiteral(options));
    file.exportConst(type.className, `/*#__PURE__*/ ${runtime("model")}(${args.join(", ")})`);
    for (const copy of layout.copiesOf(type)) file.exportAlias(type.className, copy.className);
  }
  if (!isBase) return [file.render()];
  file.reexportAll(layout.runtime);
  const facade = new ModuleFile(layout.pathOf(module), format);
  facade.reexport(
    base,
    (layout.modules.get(module) ?? []).map((type) => type.className),
  );
  return [file.render(), facade.render()];
}
