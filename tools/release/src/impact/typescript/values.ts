import type TS from "typescript";
import { type Steps, UNKNOWN, type Written } from "../written.js";

/** What an expression gives, as far as its text says. */
export type Value = {
  node: TS.Node;
  /** Whether the program may have another value here, by a condition or a later assignment. */
  isDoubtful?: boolean;
} & (
  | { is: "scalar"; value: unknown }
  | { is: "unknown" | "absent" }
  | { is: "object"; members: Map<string, Member>; isOpen?: boolean }
  | { is: "list"; items: Value[]; isOpen?: boolean }
  | { is: "function"; node: TS.FunctionLikeDeclaration; scope: Scope }
);

export interface Member {
  /** Where its name is written. */
  key: TS.Node;
  value: Value;
  /** Whether only a type says that it may be there. */
  isOptional?: boolean;
}

/** The arguments of the calls that are being followed, by parameter. */
export type Scope = ReadonlyMap<TS.Node, () => Value>;

export const doubted = (value: Value): Value => ({ ...value, isDoubtful: true });

export function asWritten(root: Value): Written {
  const open = new Set<unknown>();
  const convert = (value: Value): unknown => {
    if (value.is === "scalar") return value.value;
    if (value.is !== "object" && value.is !== "list") return UNKNOWN;
    const json =
      value.is === "list"
        ? value.items.map(convert)
        : Object.fromEntries(
            [...value.members]
              .filter(([, member]) => member.value.is !== "absent")
              .map(([name, member]) => [name, convert(member.value)]),
          );
    if (value.isOpen) open.add(json);
    return json;
  };
  return { value: convert(root), open };
}

/** The deepest part of a value that a path leads to. */
export function follow(root: Value, steps: Steps) {
  let member: Member = { key: root.node, value: root };
  let { isDoubtful = false } = root;
  let isOptional = false;
  let depth = 0;
  for (const step of steps) {
    const { value } = member;
    const item = value.is === "list" ? value.items[step as number] : undefined;
    const next =
      value.is === "object"
        ? value.members.get(String(step))
        : item && { key: item.node, value: item };
    if (!next) break;
    member = next;
    isDoubtful ||= member.value.isDoubtful ?? false;
    isOptional ||= member.isOptional ?? false;
    depth++;
  }
  return { ...member, isDoubtful, isOptional, isThere: depth === steps.length };
}
