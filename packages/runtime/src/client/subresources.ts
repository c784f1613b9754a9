import type { Collection } from "./collection.js";

/** The object itself, or one of its subresources. */
export type Part = "" | "status" | "scale" | "log" | "eviction" | "token";

/** The server would answer 404, which reads as if the object were missing. */
export function requirePart(collection: Collection, part: Part): void {
  if (part && !has(collection, part)) {
    throw new TypeError(`${collection.kind} has no ${part} subresource`);
  }
}

export function has({ info, apiVersion, kind }: Collection, part: Part): boolean {
  if (part === "token") return apiVersion === "v1" && kind === "ServiceAccount";
  if (part === "log" || part === "eviction") return apiVersion === "v1" && kind === "Pod";
  return info.kind?.subresources?.includes(part) ?? false;
}

/** Refuses a change of top-level fields that the server would drop, and answer with success. */
export function requireStored(
  collection: Collection,
  part: Part,
  fields: string[],
  call: "update" | "replace" | "patch" | "apply",
): void {
  const { apiVersion, kind, info } = collection;
  const isSigningRequest = !info.custom && kind === "CertificateSigningRequest";
  const refuse = (field: string, advice: string) => {
    throw new TypeError(`the server would ignore this change to a ${kind}'s ${field}; ${advice}`);
  };
  for (const field of fields) {
    if (part === "status") {
      // Built-in kinds take some metadata with their status, so a patch may hold it.
      const mayBeTaken = field === "metadata" && !info.custom && call !== "update";
      if (field !== "status" && !mayBeTaken) refuse(field, `make it with ${call}`);
    } else if (field === "status" && has(collection, "status")) {
      refuse(field, `make it with ${call}Status`);
    } else if (field === "spec" && `${apiVersion} ${kind}` === "v1 Namespace" && call !== "apply") {
      refuse(field, "only its finalize subresource takes one");
    } else if (field === "spec" && isSigningRequest && call === "update") {
      refuse(field, "create a new request");
    }
  }
}
