import { block, type GoFile } from "./go-file.js";
import type { GoEnum, GoStruct } from "./layout.js";
import type { StructField } from "./struct-fields.js";
import { declarationComment, fieldComment, goString } from "./text.js";

/** A struct and the enums of its fields. */
export function declareStruct(file: GoFile, struct: GoStruct): void {
  const { name, type, fields, aliasOf } = struct;
  const comment = declarationComment(type);
  if (aliasOf) file.add(`${comment}type ${name} = ${aliasOf}`);
  else if (fields.length === 0) file.add(`${comment}type ${name} struct{}`);
  else {
    // gofmt aligns the columns of neighbouring fields, but not across an empty line.
    const body = fields.map((field) => declareField(file, field)).join("\n\n");
    file.add(comment + block(`type ${name} struct`, [body]));
  }
  for (const each of struct.enums) declareEnum(file, each, struct);
}

function declareField(file: GoFile, field: StructField): string {
  const tag = field.tag.includes("`") ? goString(field.tag) : `\`${field.tag}\``;
  const name = field.embedded ? "" : `${field.name} `;
  return `${fieldComment(field)}${name}${file.type(field.type)} ${tag}`;
}

function declareEnum(
  file: GoFile,
  { name, json, base, constants, aliasOf }: GoEnum,
  owner: GoStruct,
) {
  const field = owner.fields.find((each) => each.json === json)?.name;
  const width = constants.reduce((most, constant) => Math.max(most, constant.name.length), 0);
  const lines = constants.map(({ name: constant, value }) => {
    const literal = typeof value === "string" ? goString(value) : value;
    return `\t${constant.padEnd(width)} ${name} = ${literal}\n`;
  });
  file.add(
    `// ${name} is a value of ${owner.name}.${field}.\ntype ${name} ${aliasOf ? `= ${aliasOf}` : file.type(base)}`,
    `const (\n${lines.join("")})`,
  );
}

export const needsWire = (struct: GoStruct) => struct.fields.some((field) => field.needsWire);

/** The methods of a struct whose JSON holds more than its tags can say. */
export function declareJsonMethods(file: GoFile, { name }: GoStruct): void {
  file.add(
    block(
      `// MarshalJSON implements json.Marshaler.\nfunc (in ${name}) MarshalJSON() ([]byte, error)`,
      [`return ${file.wire("Marshal")}(in)`],
    ),
    block(
      `// UnmarshalJSON implements json.Unmarshaler.\nfunc (in *${name}) UnmarshalJSON(data []byte) error`,
      [`return ${file.wire("Unmarshal")}(data, in)`],
    ),
  );
}
