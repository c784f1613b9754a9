import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renderDescription } from "../src/content/text/description";
import { wordDiff } from "../src/content/text/word-diff";
import { minor } from "./support";

const render = (text) => renderDescription(text).replace(/\n(?=<)/g, "");
const list = (tag, ...items) => `<${tag}>${items.map((i) => `<li>${i}</li>`).join("")}</${tag}>`;

describe("a description", () => {
  test.each([
    ["paragraphs", "One.\n\nTwo.", "<p>One.</p><p>Two.</p>"],
    ["code", "Use `a<b>`.", "<p>Use <code>a&lt;b&gt;</code>.</p>"],
    ["a placeholder", "at <subrequest>", "<p>at &lt;subrequest&gt;</p>"],
    ["stars", "logs/*/old and /* x */ a**b**", "<p>logs/*/old and /* x */ a**b**</p>"],
    ["underscores", "'__' is '__dot__'", "<p>'__' is '__dot__'</p>"],
    ["backslashes", "C:\\users\\* &lt;", "<p>C:\\users\\* &amp;lt;</p>"],
    ["bold", "**Note:** no", "<p><strong>Note:</strong> no</p>"],
    ["emphasis", "Is *not* (_ever_).", "<p>Is <em>not</em> (<em>ever</em>).</p>"],
    ["wildcards", "*.a.io, *b and c*d _e", "<p>*.a.io, *b and c*d _e</p>"],
    ["a heading", "## Rules", "<p><strong>Rules</strong></p>"],
    ["a comparison", ">0 is on", "<p>&gt;0 is on</p>"],
    [
      "a web address",
      "See https://a.io/b.",
      '<p>See <a href="https://a.io/b">https://a.io/b</a>.</p>',
    ],
    ["a link", "[b](https://a.io)", '<p><a href="https://a.io">b</a></p>'],
    ["a name that looks like a host", "in example.com", "<p>in example.com</p>"],
    ["a relative link", "[b](/pkg/a.go)", "<p>[b](/pkg/a.go)</p>"],
    ["a script link", "[b](javascript:x)", "<p>[b](javascript:x)</p>"],
    ["a fence", "```yaml\n- a - b - c\n```", "<pre>- a - b - c</pre>"],
    ["an open fence", "a\n```\nb", "<p>a\n```\nb</p>"],
    ["a list", "Values:\n - a\n - b", `<p>Values:</p>${list("ul", "a", "b")}`],
    ["a list in tabs", "Is:\n\n\t- a\n\t- b", `<p>Is:</p>${list("ul", "a", "b")}`],
    ["a joined list", "Unset: - a.b - c[*].d", `<p>Unset:</p>${list("ul", "a.b", "c[*].d")}`],
    ["joined items with dashes", "- a - One. - b - Two.", list("ul", "a - One.", "b - Two.")],
    ["joined numbers", "Do: 1. a 2. b", `<p>Do:</p>${list("ol", "a", "b")}`],
    ["dashes in prose", "From 1 - 5 - or more.", "<p>From 1 - 5 - or more.</p>"],
  ])("keeps %s", (_name, text, html) => {
    expect(render(text)).toBe(html);
  });

  test("never becomes markup, a request or a script", () => {
    const piece = fc.constantFrom(
      ...`<script> </pre> <img ![a](https://a.io/x) [a]( ) javascript: data: https://a.io/ " ' \` \`\`\`
        onerror= < > & ** # - 1. | --- x`.split(/\s+/),
      ...[" ", "\n", "\n\n", "\t"],
    );
    const allowed =
      /<\/?(p|ul|ol|li|pre|code|strong|em|blockquote|br|a|table|thead|tbody|tr|th|td)>|<ol start="\d+">|<a href="(https?:|mailto:)[^"<>]*"( title="[^"<>]*")?>/g;
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
        expect(renderDescription(pieces.join("")).replace(allowed, "")).not.toMatch(/[<>]/);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("of Kubernetes loses no word", () => {
    const words = (text) => text.match(/[A-Za-z]+(_+[A-Za-z]+)*/g) ?? [];
    const types = Object.values(minor("1.34").api.types);
    for (const { description = "" } of types.flatMap((type) => [type, ...type.fields])) {
      const shown = renderDescription(description).replace(/<[^>]*>|&\w+;|&#\d+;/g, " ");
      const source = description.replace(/\]\(https?:[^)]*\)|(?<=```)\w+\n/g, " ");
      expect(words(shown)).toEqual(words(source));
    }
  });
});

test("a reworded description shows the words that differ", () => {
  expect(wordDiff(`${"a ".repeat(20)}<old>`, `${"a ".repeat(20)}new`)).toBe(
    '… a a a a a a a a <del class="removed">&#60;old&#62;</del> <ins class="added">new</ins>',
  );
  expect(wordDiff("a  b", "a\nb")).toBe("");
});
