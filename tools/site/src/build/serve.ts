/// <reference path="./untyped.d.ts" />
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import type { Observer } from "@kindsmith/core/sources/observer";
import compression from "compression";
import serveStatic from "serve-static";
import { readMarker } from "./output-folder";

const HOST = "127.0.0.1";

/**
 * Serves a built site on loopback, compressed as a static host would, and gives its address.
 *
 * @param answer may take a request first, and then says so
 */
export async function serveSite(
  folder: string,
  port: number,
  observer: Observer,
  answer?: (request: IncomingMessage, response: ServerResponse) => boolean,
): Promise<string> {
  const base = readMarker(folder)?.base;
  if (!base) throw new InputError(`${folder} holds no built site`);
  const compress = compression();
  const files = serveStatic(folder);
  const server = createServer((request, response) =>
    compress(request, response, () => {
      if (answer?.(request, response)) return;
      const { url = "/" } = request;
      const notFound = () => {
        response.writeHead(404, { "content-type": "text/html; charset=utf-8" });
        createReadStream(join(folder, "404.html"))
          .on("error", () => response.end())
          .pipe(response);
      };
      if (url.startsWith(base)) {
        Object.assign(request, { originalUrl: url, url: url.slice(base.length - 1) });
        files(request, response, notFound);
      } else if (url === "/" || `${url}/` === base) {
        response.writeHead(302, { location: base }).end();
      } else {
        notFound();
      }
    }),
  );

  try {
    await once(server.listen(port, HOST), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    observer.onWarning?.(`port ${port} is taken, so the site uses another`);
    await once(server.listen(0, HOST), "listening");
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}${base}`;
}
