/** RE2's classes are ASCII, where Rust's are Unicode. Rust lets a class stand inside another. */
const PERL_CLASSES: Record<string, string> = { d: "0-9", s: "\\t\\n\\f\\r ", w: "0-9A-Za-z_" };

const ESCAPE = String.raw`\\(?:[pP]\{[^}]*\}|[pP].|x\{[^}]*\}|x..|[0-7]{1,3}|.)`;
const NAMED_CLASS = String.raw`\[:\^?\w+:\]|\\[dswDSW]|\\[pP](?:\{[^}]*\}|.)`;
const CHARACTER = String.raw`${ESCAPE}|[^\\]`;
const MEMBER = new RegExp(`(${NAMED_CLASS})|(${CHARACTER})(?:-(${CHARACTER}))?`, "gsu");
const TOKEN = new RegExp(
  [
    String.raw`\\Q(?<quoted>.*?)(?:\\E|$)`,
    String.raw`(?<open>\[\^?)(?<members>\]?(?:\[:\^?\w+:\]|\\.|[^\\\]])*)\]`,
    String.raw`(?<group>\(\?P?<\w+>)`,
    String.raw`\{(?:0|[1-9]\d*)(?:,(?:0|[1-9]\d*)?)?\}`,
    `(?<single>${ESCAPE}|[{}])`,
  ].join("|"),
  "gsu",
);

/** An RE2 pattern for Rust's `regex`, which pydantic uses. The two differ only in details. */
export function rustPattern(re2: string): string {
  return re2.replace(TOKEN, (token, ...rest) => {
    const { quoted, open, members, group, single } = rest.at(-1) as Record<string, string>;
    if (quoted !== undefined) return [...quoted].map((each) => plain(each)).join("");
    if (open) return `${open}${members?.replace(MEMBER, member)}]`;
    // RE2 lets two groups have one name.
    if (group) return "(?:";
    return single ? atom(single) : token;
  });
}

function member(_: string, named?: string, first = "", last?: string): string {
  if (named) return named.startsWith("[") ? named : atom(named);
  return last ? `${atom(first)}-${atom(last)}` : atom(first);
}

/** One character, or one escape. */
function atom(text: string): string {
  if (!text.startsWith("\\")) return plain(text);
  const body = text.slice(1);
  const perl = /^[dsw]$/i.test(body) && PERL_CLASSES[body.toLowerCase()];
  if (perl) return `[${/[DSW]/.test(body) ? "^" : ""}${perl}]`;
  if (/^[bB]$/.test(body)) return `(?-u:${text})`;
  if (/^[0-7]/.test(body)) return `\\x{${Number.parseInt(body, 8).toString(16)}}`;
  if (/^[pP]\{\^/.test(body)) return `\\${body[0] === "p" ? "P" : "p"}{${body.slice(3)}`;
  // In Rust, `\<` is the start of a word.
  return /^[A-Za-z]/.test(body) ? text : plain(body);
}

/** `&&`, `--` and `~~` are operators in Rust's classes. */
function plain(character: string): string {
  return "\\.+*?()|[]{}^$&-~".includes(character) ? `\\${character}` : character;
}
