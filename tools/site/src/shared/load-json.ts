const requests = new Map<string, Promise<unknown>>();

/** One of the site's data files. It is fetched once, unless that fails. */
export function loadJson<T>(href: string): Promise<T> {
  const request =
    requests.get(href) ??
    fetch(href).then((response) => {
      if (!response.ok) throw new Error(`${href}: ${response.status}`);
      return response.json();
    });
  requests.set(href, request);
  request.catch(() => requests.delete(href));
  return request as Promise<T>;
}

export function forgetJson(): void {
  requests.clear();
}
