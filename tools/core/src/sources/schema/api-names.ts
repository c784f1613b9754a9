import type { Node } from "../io/node.js";

// These names become paths and identifiers, so only what the API server allows gets through.
const LABEL = /^[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?$/;
const SUBDOMAIN = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/;

/** A version or a plural. */
export function readLabel(node: Node): string {
  if (!LABEL.test(node.string())) {
    node.expected("up to 63 lower-case letters, digits and hyphens, starting with a letter");
  }
  return node.string();
}

export function readKindName(node: Node): string {
  const name = node.string();
  if (!/^[\x21-\x7e]+$/.test(name) || !LABEL.test(name.toLowerCase())) {
    node.expected("up to 63 letters, digits and hyphens, starting with a letter");
  }
  return name;
}

/** A group, which is empty for the core group. */
export function readGroup(node: Node): string {
  const group = node.text() ?? "";
  if (group && (group.length > 253 || !SUBDOMAIN.test(group))) {
    node.expected("a lower-case domain name such as example.com");
  }
  return group;
}

export function readGvk(node: Node): { group: string; version: string; kind: string } {
  return {
    group: readGroup(node.get("group")),
    version: readLabel(node.get("version")),
    kind: readKindName(node.get("kind")),
  };
}
