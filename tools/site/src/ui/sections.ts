import { useLocation } from "@docusaurus/router";
import type { Link } from "../shared/pages";
import { useWithFilters } from "./changes/filters";
import { type Chosen, useSite } from "./site";

/** The parts of the reference, in the chosen version, and the one that the reader is in. */
export function useSections({ api, edition }: Chosen): { sections: Link[]; current?: string } {
  const { base, apis, library } = useSite();
  const { pathname } = useLocation();
  const withFilters = useWithFilters();
  const filtered = (label: string, path: string) => ({
    label,
    href: withFilters(path),
    prefix: path,
  });
  const changes = filtered("Changes", `${edition.href}changes/`);
  const compare = filtered("Compare", `${base}compare/`);
  const sections: (Link & { prefix?: string })[] = [
    { label: "Kinds", href: edition.href },
    ...api.references.map(({ label, href }) => ({ label, href: edition.href + href })),
    ...(api.editions.length > 1 ? [changes] : []),
    ...(apis.some(({ editions }) => editions.length > 1) ? [compare] : []),
    ...(library ? [{ label: "Library", href: library, prefix: `${base}api/` }] : []),
    { label: "Releases", href: `${base}releases/` },
  ];
  const current = sections.findLast(({ prefix, href }) => pathname.startsWith(prefix ?? href));
  return { sections, current: current?.href };
}
