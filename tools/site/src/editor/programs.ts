import { programOf } from "@kindsmith/targets/convert/program";
import { example as go } from "@kindsmith/targets/go/example";
import type { ExampleWriter } from "@kindsmith/targets/kit/example";
import { example as models } from "@kindsmith/targets/models/example";
import { example as pulumi } from "@kindsmith/targets/pulumi/example";
import { example as pydantic } from "@kindsmith/targets/pydantic/example";
import { example as python } from "@kindsmith/targets/python/example";
import { codeBlock, highlight } from "../content/text/html";
import { EXAMPLE_WIDTH } from "../shared/editing";
import type { Html } from "../shared/pages";
import type { JudgedObject } from "./judge";

/** A user's own target is code for Node, so its tab has only the example that the build wrote. */
const WRITERS: Record<string, ExampleWriter> = { go, models, pulumi, pydantic, python };

/** The objects as a program in each language that all of them have a package for, by its label. */
export function programsOf(objects: JudgedObject[]): Record<string, Html> {
  const programs = Object.entries(WRITERS).flatMap(([target, write]) => {
    const typed = objects.flatMap(({ known: { api, prefix, kind, packages }, ...written }) => {
      const own = packages.find((each) => each.target === target);
      return own ? [{ ...own, edition: { prefix, api }, kind, ...written }] : [];
    });
    const program =
      typed.length > 0 && typed.length === objects.length && programOf(write, typed, EXAMPLE_WIDTH);
    return program ? [[program.label, codeBlock(highlight(program.code, program.language))]] : [];
  });
  return Object.fromEntries(programs);
}
