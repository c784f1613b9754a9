// Serves the built site on loopback, compressed as a static host would.
import { createReadStream } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import compression from "compression";
import serveStatic from "serve-static";
import { baseOf, fail, isSite, readOptions, workspace } from "./site-folder.mjs";

const HOST = "127.0.0.1";
const options = readOptions({ dir: join(workspace, "build"), port: process.env.PORT || "3000" });
const folder = resolve(options.dir);
if (!isSite(folder)) fail(`${folder} holds no built site; run npm run build`);
if (!/^\d+$/.test(options.port) || Number(options.port) > 65535) {
  fail(`the port ${options.port} must be a number from 0 to 65535`);
}

const base = baseOf(folder);
const compress = compression();
const files = serveStatic(folder);

const server = createServer((request, response) =>
  compress(request, response, () => {
    const notFound = () => {
      response.writeHead(404, { "content-type": "text/html; charset=utf-8" });
      createReadStream(join(folder, "404.html"))
        .on("error", () => response.end())
        .pipe(response);
    };
    if (request.url.startsWith(base)) {
      request.originalUrl = request.url;
      request.url = request.url.slice(base.length - 1);
      files(request, response, notFound);
    } else if (request.url === "/" || `${request.url}/` === base) {
      response.writeHead(302, { location: base }).end();
    } else {
      notFound();
    }
  }),
);

server.on("listening", () => {
  console.log(`The site is at http://${HOST}:${server.address().port}${base}`);
});
server.once("error", (error) => {
  if (error.code !== "EADDRINUSE") fail(`cannot listen on port ${options.port}: ${error.code}`);
  console.error(`Port ${options.port} is taken, so the site uses another.`);
  server.listen(0, HOST);
});
server.listen(Number(options.port), HOST);
