import type { Api, Field, Kind, TypeDef, TypeId } from "@kindsmith/core/model/api";
import { apiVersionOf, leafOf, reachableFrom, typeOf } from "@kindsmith/core/model/query";
import { anchorOf } from "../shared/addresses";
import type { IndexedField, SearchIndex } from "../shared/pages";
import { kindsByDemand } from "./kinds/catalog";
import { holdersOf } from "./kinds/places";
import { gatesOf } from "./kinds/server-view";
import { aliasesOf } from "./kinds/short-names";
import { type Edition, isLarge, kindHref } from "./site";

export function searchIndex(
  editions: Edition[],
  edition: Edition,
  modules: SearchIndex["modules"],
  articles: SearchIndex["articles"],
): SearchIndex {
  const { api } = edition;
  const kinds = kindsByDemand(edition);
  const brief = isLarge(api) || undefined;
  const roots = kinds.map((kind) => kind.type);
  const fields = brief
    ? firstOfEachName(api, kinds)
    : new Map([...reachableFrom(api, roots)].map((id) => [id, typeOf(api, id).fields]));
  const ids = [...fields.keys()];
  const indexes = new Map(ids.map((id, index) => [id, index]));
  const texts = new Map<string, number>();
  const textOf = (description = "") => {
    const text = description
      .replace(/(More info: )?https?:\/\/\S+/g, "")
      .replace(/\s+/g, " ")
      .trim();
    if (text && !texts.has(text)) texts.set(text, texts.size);
    return texts.get(text) ?? -1;
  };
  const indexed = (type: TypeDef, field: Field): IndexedField => {
    const leaf = leafOf(field.shape);
    const inner = leaf.type === "ref" ? (indexes.get(leaf.id) as number) : -1;
    const text = brief ? -1 : textOf(wordsFor(field));
    const isSeldomWanted = field.deprecated || gatesOf(edition, type, field).length > 0;
    const traits = (isSeldomWanted ? "s" : "") + (field.shape.type === "map" ? "m" : "");
    return traits ? [field.name, inner, text, traits] : [field.name, inner, text];
  };
  return {
    version: 2,
    brief,
    kinds: kinds.map((kind) => ({
      kind: kind.kind,
      aliases: aliasesOf(edition, kind),
      apiVersion: apiVersionOf(kind),
      href: kindHref(edition, kind.type),
      type: indexes.get(kind.type) as number,
      text: textOf(typeOf(api, kind.type).description),
    })),
    types: [...fields].map(([id, own]) => own.map((field) => indexed(typeOf(api, id), field))),
    elsewhere: [...fieldsElsewhere(editions, edition)].map(({ field, ...place }) => ({
      ...place,
      text: textOf(wordsFor(field)),
    })),
    texts: [...texts.keys()],
    modules,
    articles,
  };
}

/** By type, the fields that are the shallowest of their name in a kind. `metadata` is left out. */
function firstOfEachName(api: Api, kinds: readonly Kind[]): Map<TypeId, Field[]> {
  const fields = new Map<TypeId, Field[]>();
  const namesByKind = new Map<string, Set<string>>();
  for (const { group, kind, type } of kinds) {
    const seen = namesByKind.get(`${group} ${kind}`) ?? new Set(["apiVersion", "kind", "metadata"]);
    namesByKind.set(`${group} ${kind}`, seen);
    const queue = [type];
    for (const id of queue) {
      if (fields.has(id)) continue;
      const own = typeOf(api, id).fields.filter(({ name }) => !seen.has(name));
      fields.set(id, own);
      for (const { name, shape } of own) {
        const leaf = leafOf(shape);
        seen.add(name);
        if (leaf.type === "ref") queue.push(leaf.id);
      }
    }
  }
  return fields;
}

/** A map of quantities is asked for by its keys, which no schema lists. */
function wordsFor({ description = "", shape }: Field): string {
  const isResourceList = shape.type === "map" && shape.values.type === "quantity";
  return isResourceList ? `${description} Keys: CPU, memory, storage.` : description;
}

/** The fields that an edition lacks in every API version, each in the nearest edition that has it. */
function* fieldsElsewhere(editions: Edition[], edition: Edition) {
  const keyOf = ({ module, name }: TypeDef, field: Field) =>
    `${module.split("/")[0]} ${name} ${field.name}`;
  const seen = new Set(
    Object.values(edition.api.types).flatMap((type) => type.fields.map((f) => keyOf(type, f))),
  );
  const distance = (other: Edition) =>
    Math.abs(editions.indexOf(other) - editions.indexOf(edition));
  for (const other of editions.toSorted((a, b) => distance(a) - distance(b))) {
    for (const type of Object.values(other.api.types)) {
      for (const field of type.fields) {
        const [holder] = seen.has(keyOf(type, field)) ? [] : holdersOf(other, type.id);
        if (!holder) continue;
        seen.add(keyOf(type, field));
        const path = [...holder.names, field.name];
        const href = `${kindHref(other, holder.kind.type)}#${anchorOf(path)}`;
        yield { field, kind: holder.kind.kind, path, version: other.version, href };
      }
    }
  }
}
