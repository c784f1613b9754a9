// The published types of these two would bring in all of Express.
type Middleware = (
  request: import("node:http").IncomingMessage,
  response: import("node:http").ServerResponse,
  next: () => void,
) => void;

declare module "compression" {
  export default function compression(): Middleware;
}

declare module "serve-static" {
  export default function serveStatic(folder: string): Middleware;
}
