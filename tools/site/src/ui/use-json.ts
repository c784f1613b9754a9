import { useEffect, useState } from "react";

const requests = new Map<string, Promise<unknown>>();

function load(href: string): Promise<unknown> {
  const request =
    requests.get(href) ??
    fetch(href).then((response) => {
      if (!response.ok) throw new Error(`${href}: ${response.status}`);
      return response.json();
    });
  requests.set(href, request);
  return request;
}

/** One of the site's data files, fetched once. Neither member is set while it loads. */
export function useJson<T>(href: string | undefined): { data?: T; failed?: boolean } {
  const [result, setResult] = useState<{ href?: string; data?: T; failed?: boolean }>({});
  useEffect(() => {
    if (!href) return;
    let current = true;
    load(href).then(
      (data) => current && setResult({ href, data: data as T }),
      () => {
        requests.delete(href);
        if (current) setResult({ href, failed: true });
      },
    );
    return () => {
      current = false;
    };
  }, [href]);
  return result.href === href ? result : {};
}
