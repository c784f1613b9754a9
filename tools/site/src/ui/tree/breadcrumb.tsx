import { anchorOf } from "../../shared/addresses";

/** The way from the kind to the field that is being read. */
export function Breadcrumb({ kind, path }: { kind: string; path: string[] }) {
  return (
    <nav className="crumbs" aria-label="Field path">
      <a href="#page:top">{kind}</a>
      {path.map((name, index) => {
        const anchor = anchorOf(path.slice(0, index + 1));
        const current = index === path.length - 1 ? "location" : undefined;
        return (
          <span key={anchor}>
            .
            <wbr />
            <a href={`#${anchor}`} aria-current={current}>
              {name}
            </a>
          </span>
        );
      })}
    </nav>
  );
}
