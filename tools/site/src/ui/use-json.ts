import { useEffect, useState } from "react";
import { loadJson } from "../shared/load-json";
import { usePreviewRevision } from "./preview";

/** One of the site's data files, fetched once. Neither member is set while it loads. */
export function useJson<T>(href: string | undefined): { data?: T; failed?: boolean } {
  const [result, setResult] = useState<{ href?: string; data?: T; failed?: boolean }>({});
  const revision = usePreviewRevision();
  useEffect(() => {
    if (!href) return;
    let current = true;
    loadJson<T>(href).then(
      (data) => current && setResult({ href, data }),
      () => current && setResult({ href, failed: true }),
    );
    return () => {
      current = false;
    };
  }, [href, revision]);
  return result.href === href ? result : {};
}
