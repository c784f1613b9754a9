/** Sets a property whatever its name: assigning to `__proto__` would change the prototype. */
export function setOwn(object: object, key: string, value: unknown): void {
  if (key === "__proto__") defineOwn(object, key, value);
  else (object as Record<string, unknown>)[key] = value;
}

/** Makes an ordinary property, without calling an inherited setter. */
export function defineOwn(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}
