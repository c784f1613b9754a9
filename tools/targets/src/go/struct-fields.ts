import {
  acceptsNull,
  compareText,
  type Field,
  type Kind,
  LIST_META,
  NameScope,
  OBJECT_META,
  requiredOnInput,
  type TypeDef,
} from "../kit/index.js";
import { builtIn, type GoType, innermost, metaType, nilable, RAW_JSON } from "./go-types.js";
import { fieldName } from "./names.js";
import { goString } from "./text.js";

export interface StructField {
  name: string;
  /** The key in JSON. Absent for `TypeMeta`, and for the fields that only `wire` reads. */
  json?: string;
  type: GoType;
  tag: string;
  embedded?: true;
  required?: boolean;
  /** Whether `encoding/json` cannot read and write it by its tag alone. */
  needsWire?: boolean;
  description?: string;
  deprecated?: string;
}

/** Reserved in every struct, so that no field is renamed when its struct comes to need one. */
const RESERVED = `DeepCopy DeepCopyInto MarshalJSON UnmarshalJSON
  AsWritten NullFields UnknownFields`.split(/\s+/);

const META_FIELDS = `Annotations Continue CreationTimestamp DeletionGracePeriodSeconds
  DeletionTimestamp Finalizers GenerateName Generation Labels ManagedFields Name Namespace
  OwnerReferences RemainingItemCount ResourceVersion SelfLink UID`.split(/\s+/);

/** A field of one of these names would hide what a kind gets from the structs that it embeds. */
const RESERVED_IN_KINDS = [
  ...RESERVED,
  ...`APIVersion Kind TypeMeta ObjectMeta ListMeta DeepCopyObject GetObjectKind GetObjectMeta
  GetListMeta GroupVersionKind SetGroupVersionKind APIResource NewList IsApplyConfiguration GetKind
  GetAPIVersion`.split(/\s+/),
  ...META_FIELDS.flatMap((name) => [name, `Get${name}`, `Set${name}`]),
];

/** The keys that `encoding/json` reads from a tag. */
const FITS_JSON_TAG = /^(?!-$)[\w!#$%&()*+\-./:;<=>?@[\]^{|}~ ]+$/;

const UNKNOWN_FIELDS = wireField(
  "UnknownFields",
  { form: "map", of: RAW_JSON },
  "holds the keys that the schema keeps without declaring them.",
);
const NULL_FIELDS = wireField(
  "NullFields",
  { form: "slice", of: builtIn("string") },
  "lists the keys that are written as null, and not left out, while their fields are nil.",
);
/** Every struct has this map, so none is comparable, and none stops being so when it gains a list. */
const AS_WRITTEN: StructField = {
  ...wireField(
    "AsWritten",
    { form: "map", of: builtIn("string") },
    "keeps the JSON that the other fields would not give back.",
  ),
  needsWire: false,
};

function wireField(name: string, type: GoType, description: string): StructField {
  return { name, type, tag: 'json:"-"', needsWire: true, description: `${name} ${description}` };
}

/** @param typeOf gives the type of a field that is always present */
export function structFields(
  type: TypeDef,
  kind: Kind | undefined,
  typeOf: (field: Field) => GoType,
): StructField[] {
  const embedded = kind ? embeddedFields(type) : [];
  const covered = kind ? ["apiVersion", "kind", ...embedded.map(({ json }) => json)] : [];
  const own = type.fields.filter(({ name }) => !covered.includes(name));
  const names = nameFields(own, new NameScope(kind ? RESERVED_IN_KINDS : RESERVED));
  const fields = own.map((field) => structField(field, names.get(field) as string, typeOf(field)));
  return [
    ...embedded,
    ...fields,
    ...(type.open ? [UNKNOWN_FIELDS] : []),
    ...(own.some(hasThreeStates) ? [NULL_FIELDS] : []),
    AS_WRITTEN,
  ];
}

/**
 * A kind reads all of its JSON in one pass, and so knows the whole path of an unknown field. Other
 * structs do without where they can, since a struct that embeds one would inherit its methods.
 */
export function hasJsonMethods({
  kind,
  fields,
}: {
  kind?: Kind | undefined;
  fields: StructField[];
}): boolean {
  return kind !== undefined || fields.some((field) => field.needsWire);
}

/** Whether a field can be absent, null or set. */
const hasThreeStates = (field: Field) => !requiredOnInput(field) && acceptsNull(field.shape);

function embeddedFields({ fields }: TypeDef): StructField[] {
  const embed = (name: string, tag: string, json?: string): StructField => {
    return { name, json, type: metaType(name), tag, embedded: true };
  };
  const typeMeta = embed("TypeMeta", 'json:",inline"');
  const shape = fields.find(({ name }) => name === "metadata")?.shape;
  if (shape?.type !== "ref" || ![OBJECT_META, LIST_META].includes(shape.id)) return [typeMeta];
  const name = shape.id === OBJECT_META ? "ObjectMeta" : "ListMeta";
  return [typeMeta, embed(name, 'json:"metadata,omitzero"', "metadata")];
}

/** Of keys that ask for one name, an ordinary one such as `fooBar` gets it before `foo-bar`. */
function nameFields(fields: Field[], scope: NameScope): Map<Field, string> {
  const rank = ({ name }: Field) => (/^[a-z][A-Za-z0-9]*$/.test(name) ? 0 : 1);
  const ordered = [...fields].sort((a, b) => rank(a) - rank(b) || compareText(a.name, b.name));
  return new Map(ordered.map((field) => [field, scope.claim(fieldName(field.name))]));
}

function structField(field: Field, name: string, present: GoType): StructField {
  const required = requiredOnInput(field);
  const type = required ? present : nilable(present);
  const fitsTag = FITS_JSON_TAG.test(field.name);
  // omitempty would leave out an empty slice or map as well as a nil one.
  const omit = required ? "" : type.form === "pointer" ? ",omitempty" : ",omitzero";
  const flags = [!fitsTag && !required && "optional", hasThreeStates(field) && "nullable"];
  const tag = [
    fitsTag ? `json:"${field.name}${omit}"` : `json:"-" key:${goString(field.name)}`,
    ...(flags.some(Boolean) ? [`wire:"${flags.filter(Boolean).join(",")}"`] : []),
  ].join(" ");
  const { description, deprecated } = field;
  return {
    name,
    json: field.name,
    type,
    tag,
    required,
    needsWire: !fitsTag || innermost(type).normalized,
    description,
    deprecated,
  };
}
