import type { PathStep } from "@kindsmith/runtime/internal";
import type { Position } from "@kindsmith/runtime/yaml";
import { CST, Lexer } from "yaml";
import type { Comments } from "../kit/literals.js";

/** An object in a text. */
export interface LocatedObject {
  value: unknown;
  /** Where the key or the list item at a path inside it starts. */
  locate(path: PathStep[]): Position | undefined;
}

/** Where an object, a key or a list item starts. */
interface Place extends Position {
  root: Comments;
  path: PathStep[];
  /** Whether it is an object whose first key is in the same spot, and takes a comment beside it. */
  opensWithKey: boolean;
}

interface Comment extends Position {
  text: string;
  isAlone: boolean;
  /** The lines of the `---` before and after it. */
  part: { from: number; to: number };
}

/** Gives each of a text's comments to one of its objects, at the value that it speaks of. */
export function commentsOf(text: string, objects: LocatedObject[]): Comments[] {
  const roots = objects.map((): Comments => ({}));
  const comments = text.includes("#") ? commentsIn(text) : [];
  if (comments.length === 0) return roots;
  const places = objects
    .flatMap((object, index) => [...placesIn(object, roots[index] as Comments, object.value, [])])
    .sort((a, b) => a.line - b.line || a.column - b.column);
  let passed = 0;
  for (const comment of comments) {
    while ((places[passed]?.line ?? Number.POSITIVE_INFINITY) <= comment.line) passed++;
    const [side, place] = homeOf(comment, places, passed);
    if (!place) continue;
    const own = place.path.reduce(memberOf, place.root);
    own[side] = own[side] === undefined ? comment.text : `${own[side]}\n${comment.text}`;
  }
  return roots;
}

/** @param passed how many places start on the comment's line or before it */
function homeOf(comment: Comment, places: Place[], passed: number) {
  const { isAlone, part, column } = comment;
  const [last, next] = [places[passed - 1], places[passed]];
  const above = ["above", next] as const;
  if (!last || (next && last.line < part.from)) return above;
  let at = passed - 1;
  if (!isAlone) {
    const sharesLine = (place?: Place) => place?.line === last.line && !place.opensWithKey;
    while (sharesLine(places[at - 1])) at--;
    return ["beside", places[at]] as const;
  }
  if (next && next.line < part.to && column <= next.column) return above;
  // It closes a block, and follows that block's last member. The object's own is the whole object.
  const isTooDeep = (place: Place) => place.path.length > 0 && place.column > column;
  while (at > 0 && isTooDeep(places[at] as Place)) at--;
  return ["below", column === 1 ? { ...last, path: [] } : places[at]] as const;
}

function memberOf(comments: Comments, step: PathStep): Comments {
  comments.inside ??= new Map();
  const member = comments.inside.get(String(step)) ?? {};
  comments.inside.set(String(step), member);
  return member;
}

function* placesIn(
  object: LocatedObject,
  root: Comments,
  value: unknown,
  path: PathStep[],
  parentLine = 0,
): Iterable<Place> {
  const position = object.locate(path);
  // What an alias repeats is located at its anchor, which has the comments.
  if (!position || position.line < parentLine) return;
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  const pathTo = (key: string) => [...path, Array.isArray(value) ? Number(key) : key];
  const opensWithKey = members.some(([key]) => {
    const { line, column } = object.locate(pathTo(key)) ?? {};
    return line === position.line && column === position.column;
  });
  yield { ...position, root, path, opensWithKey };
  for (const [key, member] of members) {
    yield* placesIn(object, root, member, pathTo(key), position.line);
  }
}

function commentsIn(text: string): Comment[] {
  const comments: Comment[] = [];
  let part = { from: 0, to: Number.POSITIVE_INFINITY };
  let [line, before, isText] = [1, "", false];
  for (const token of new Lexer().lex(text.replace(/^\ufeff/, "").replace(/\r\r?\n?/g, "\n"))) {
    if (!isText && token.startsWith("#")) {
      const [column, isAlone] = [before.length + 1, /^[\s-]*$/.test(before)];
      comments.push({ line, column, isAlone, part, text: token.replace(/^# ?/, "") });
    } else if (!isText && token === "---") {
      part.to = line;
      part = { from: line, to: Number.POSITIVE_INFINITY };
    }
    // The lexer announces text, which may start with `#` too, by a mark that takes no room.
    isText = token === CST.SCALAR;
    if (isText || token === CST.DOCUMENT || token === CST.FLOW_END) continue;
    const lines = token.split("\n");
    line += lines.length - 1;
    before = (lines.length > 1 ? "" : before) + lines.at(-1);
  }
  return comments;
}
