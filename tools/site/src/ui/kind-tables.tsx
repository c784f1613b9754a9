import type { ReactNode } from "react";
import type { KindPage } from "../shared/pages";
import { withBreaks } from "./markup";

/** What a kind's page has below its fields. */
export function KindTables({ page: { history, columns, operations } }: { page: KindPage }) {
  return (
    <div className="kind-tables">
      <Rows title="History" id="page:history">
        {history.map(({ version, label, href }) => (
          <div key={version}>
            <dt>{version}</dt>
            <dd>
              <a href={href}>{label}</a>
            </dd>
          </div>
        ))}
      </Rows>
      <Rows title="Columns of kubectl get" id="page:columns">
        {columns.map(({ name, jsonPath, description }) => (
          <div key={name + jsonPath}>
            <dt>{name}</dt>
            <dd>
              <code>{jsonPath}</code> {description}
            </dd>
          </div>
        ))}
      </Rows>
      <Rows title="HTTP operations" id="page:operations">
        {operations.map(({ path, methods }) => (
          <div key={path}>
            <dt>{methods.join(", ")}</dt>
            <dd>
              <code>{withBreaks(path)}</code>
            </dd>
          </div>
        ))}
      </Rows>
    </div>
  );
}

function Rows({ title, id, children }: { title: string; id: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <>
      <h2 id={id}>{title}</h2>
      <dl className="about">{children}</dl>
    </>
  );
}
