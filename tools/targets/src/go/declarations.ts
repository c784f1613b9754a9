import { block, type GoFile } from "./go-file.js";
import type { GoEnum, GoStruct } from "./layout.js";
import type { StructField } from "./struct-fields.js";
import { declarationComment, fieldComment, goString } from "./text.js";

/** A struct and the enums of its fields. */
export function declareStruct(file: GoFile, struct: GoStruct): void {
  file.add(declarationComment(struct.type) + declareFields(file, struct.name, struct.fields));
  for (const each of struct.enums) declareEnum(file, each, struct);
}

export function declareFields(file: GoFile, name: string, fields: StructField[]): string {
  // gofmt aligns the columns of neighbouring fields, but not across an empty line.
  const body = fields.map((field) => declareField(file, field)).join("\n\n");
  return block(`type ${name} struct`, [body]);
}

function declareField(file: GoFile, field: StructField): string {
  const tag = field.tag.includes("`") ? goString(field.tag) : `\`${field.tag}\``;
  const name = field.embedded ? "" : `${field.name} `;
  return `${fieldComment(field)}${name}${file.type(field.type)} ${tag}`;
}

function declareEnum(file: GoFile, { name, json, base, constants }: GoEnum, owner: GoStruct) {
  const field = owner.fields.find((each) => each.json === json)?.name;
  const width = constants.reduce((most, constant) => Math.max(most, constant.name.length), 0);
  const lines = constants.map(({ name: constant, value }) => {
    const literal = typeof value === "string" ? goString(value) : value;
    return `\t${constant.padEnd(width)} ${name} = ${literal}\n`;
  });
  file.add(
    `// ${name} is a value of ${owner.name}.${field}. A minor release may add others.\ntype ${name} ${file.type(base)}`,
    `const (\n${lines.join("")})`,
  );
}

/**
 * The methods of a struct whose JSON holds more than its tags can say.
 *
 * @param beforeWriting statements that change the copy `in`
 */
export function declareJsonMethods(file: GoFile, name: string, beforeWriting: string[] = []): void {
  file.add(
    block(
      `// MarshalJSON implements json.Marshaler.\nfunc (in ${name}) MarshalJSON() ([]byte, error)`,
      [...beforeWriting, `return ${file.wire("Marshal")}(&in)`],
    ),
    block(
      `// UnmarshalJSON implements json.Unmarshaler.\nfunc (in *${name}) UnmarshalJSON(data []byte) error`,
      [`return ${file.wire("Unmarshal")}(data, in)`],
    ),
  );
}
