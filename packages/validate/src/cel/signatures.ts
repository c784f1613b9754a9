// Every function that a server declares. The type checker chooses among these, and the evaluator
// holds values of dynamic types to them.
import { parseTypes, type Type } from "./types.js";

export interface Signature {
  /** A method's receiver comes first. */
  parameters: Type[];
  result: Type;
  method: boolean;
  /** The first minor that takes it in a new expression, as in 31 for 1.31. */
  since: number;
  /** Only admission policies and webhooks have it. */
  admission: boolean;
}

const ORDERED = "int|uint|double|bool|string|bytes|timestamp|duration";
const NUMBER = "int|uint|double";
const COMPARE = "<|<=|>|>=";
const FORMATS =
  "dns1123Label|dns1123Subdomain|dns1035Label|dns1123LabelPrefix|dns1123SubdomainPrefix|dns1035LabelPrefix|qualifiedName|labelValue|uri|uuid|byte|date|datetime";

// A line is `names (parameters) result`, and a method's name starts with a dot. After `for`, a line
// lists the types that `T` stands for in turn. `A` and `B` stand for any type.
const LANGUAGE = `
! (bool) bool
- (T) T for int|double
==|!= (A, A) bool
${COMPARE} (T, T) bool for ${ORDERED}
${COMPARE} (int, T) bool for uint|double
${COMPARE} (uint, T) bool for int|double
${COMPARE} (double, T) bool for int|uint
+ (T, T) T for ${NUMBER}|string|bytes|list<A>|duration
+|- (timestamp, duration) timestamp
+ (duration, timestamp) timestamp
- (T, T) T for ${NUMBER}|duration
- (timestamp, timestamp) duration
*|/ (T, T) T for ${NUMBER}
% (T, T) T for int|uint
in (A, T) bool for list<A>|map<A, B>
size|.size (T) int for string|bytes|list<A>|map<A, B>
type (A) type<A>
dyn (A) dyn
int (T) int for ${NUMBER}|string|timestamp|duration
uint (T) uint for ${NUMBER}|string
double (T) double for ${NUMBER}|string
bool (T) bool for bool|string
bytes (T) bytes for bytes|string
string (T) string for ${ORDERED}|IP|CIDR
duration (T) duration for duration|string
timestamp (T) timestamp for timestamp|string|int
.contains|.startsWith|.endsWith|.matches|matches (string, string) bool
.getFullYear|.getMonth|.getDayOfYear|.getDayOfMonth|.getDate|.getDayOfWeek (T) int for timestamp|timestamp, string
.getHours|.getMinutes|.getSeconds|.getMilliseconds (T) int for timestamp|timestamp, string|duration
optional.of|optional.ofNonZeroValue (A) optional<A>
optional.none () optional<A>
.hasValue (optional<A>) bool
.value (optional<A>) A
.or (optional<A>, optional<A>) optional<A>
.orValue (optional<A>, A) A
.charAt (string, int) string
.indexOf|.lastIndexOf (string, T) int for string|string, int
.lowerAscii|.upperAscii|.trim|strings.quote (string) string
.replace (string, string, T) string for string|string, int
.split|.findAll (string, T) list<string> for string|string, int
.substring (string, T) string for int|int, int
.join (T) string for list<string>|list<string>, string
.format (string, list<dyn>) string
.find (string, string) string
.isSorted (list<T>) bool for ${ORDERED}
.min|.max (list<T>) T for ${ORDERED}
.sum (list<T>) T for ${NUMBER}|duration
.indexOf|.lastIndexOf (list<A>, A) int
sets.contains|sets.equivalent|sets.intersects (list<A>, list<A>) bool
isURL|isQuantity (string) bool
url (string) URL
.getScheme|.getHost|.getHostname|.getPort|.getEscapedPath (URL) string
.getQuery (URL) map<string, list<string>>
quantity (string) Quantity
.isInteger (Quantity) bool
.asInteger|sign (Quantity) int
.asApproximateFloat (Quantity) double
.add|.sub (Quantity, T) Quantity for Quantity|int
.compareTo (Quantity, Quantity) int
.isLessThan|.isGreaterThan (Quantity, Quantity) bool`;

const SINCE: Record<number, string> = {
  0: LANGUAGE,
  31: `
isIP|isCIDR|ip.isCanonical (string) bool
ip (string) IP
cidr (string) CIDR
.family (IP) int
.isUnspecified|.isLoopback|.isLinkLocalUnicast|.isLinkLocalMulticast|.isGlobalUnicast (IP) bool
.containsIP (CIDR, T) bool for string|IP
.containsCIDR (CIDR, T) bool for string|CIDR
.ip (CIDR) IP
.masked (CIDR) CIDR
.prefixLength (CIDR) int`,
  32: `
${FORMATS.replace(/\w+/g, "format.$&")} () Format
format.named (string) optional<Format>
.validate (Format, string) optional<list<string>>`,
  33: `
.first|.last (list<A>) optional<A>
optional.unwrap|.unwrapOpt (list<optional<A>>) list<A>`,
  34: `
isSemver (T) bool for string|string, bool
semver (T) Semver for string|string, bool
.major|.minor|.patch (Semver) int
.compareTo (Semver, Semver) int
.isLessThan|.isGreaterThan (Semver, Semver) bool`,
  35: `
.slice (list<A>, int, int) list<A>
.flatten (list<list<A>>) list<A>
.flatten (list<dyn>, int) list<dyn>
.distinct|.reverse (list<A>) list<A>
.sort (list<T>) list<T> for ${ORDERED}
lists.range (int) list<int>`,
  37: `
.includes (A, B) bool`,
};

const ADMISSION = `
.path (Authorizer, string) PathCheck
.group (Authorizer, string) GroupCheck
.serviceAccount (Authorizer, string, string) Authorizer
.resource (GroupCheck, string) ResourceCheck
.subresource|.namespace|.name|.fieldSelector|.labelSelector (ResourceCheck, string) ResourceCheck
.check (T, string) Decision for PathCheck|ResourceCheck
.allowed|.errored (Decision) bool
.reason|.error (Decision) string`;

type Line = Pick<Signature, "method" | "since" | "admission"> & { text: string };

let lines: Map<string, Line[]> | undefined;
const parsed = new Map<string, Signature[]>();

function linesByName(): Map<string, Line[]> {
  if (lines) return lines;
  lines = new Map();
  for (const [since, table] of [...Object.entries(SINCE), ["0", ADMISSION] as const]) {
    for (const text of table.trim().split("\n")) {
      for (const written of text.slice(0, text.indexOf(" ")).split("|")) {
        const name = written.replace(/^\./, "");
        const line = {
          text,
          method: name !== written,
          since: +since,
          admission: table === ADMISSION,
        };
        lines.set(name, [...(lines.get(name) ?? []), line]);
      }
    }
  }
  return lines;
}

export const functionNames = () => linesByName().keys();

/** The forms of a function, as a method and not. None if no server has it. */
export function signaturesOf(name: string): Signature[] {
  const known = parsed.get(name);
  if (known) return known;
  const signatures = (linesByName().get(name) ?? []).flatMap(({ text, ...traits }) => {
    const [, parameters = "", result = "", choices = ""] =
      /\((.*)\) (.*?)(?: for (.*))?$/.exec(text) ?? [];
    return choices.split("|").map((choice) => {
      const read = (types: string) => parseTypes(types.replace(/\bT\b/g, choice));
      return { ...traits, parameters: read(parameters), result: read(result)[0] as Type };
    });
  });
  if (signatures.length > 0) parsed.set(name, signatures);
  return signatures;
}
