// What makes an instance safe in client-node's serializer, which reads only its own field names
// and never calls toJSON.
import { Time, toTime } from "../codec/time.js";
import { defineOwn } from "../own.js";

// Every bundle of a class has this module, and a minifier can shorten only a local name.
const { defineProperty } = Object;

type Members = Record<string, unknown>;

/**
 * Beside each alias, an instance has a key of the alias's name and this ending. It goes wherever the
 * alias goes, into a spread copy or a clone, and tells the codec that the alias is no field and may
 * be stale. Its value is undefined, so no serializer writes it.
 */
export const ALIAS_MARK = " (alias)";

/**
 * Makes `alias` another name for a field. Once the field is set, the alias is an enumerable
 * property of the instance, so that a spread copy has it too.
 */
export function addAlias(prototype: object, name: string, alias: string): void {
  const forward = {
    configurable: true,
    get(this: Members) {
      return hideFromJson(this[name], alias);
    },
    set(this: Members, value: unknown) {
      this[name] = value;
    },
  };
  defineProperty(prototype, alias, forward);
  defineProperty(prototype, name, {
    set(this: object, value: unknown) {
      defineOwn(this, name, value);
      defineProperty(this, alias, { ...forward, enumerable: true });
      defineOwn(this, alias + ALIAS_MARK, undefined);
    },
  });
}

/** A spread copy has no toJSON to drop the alias, so the value itself declines to appear under it. */
function hideFromJson(value: unknown, alias: string): unknown {
  if (typeof value === "object" && value && Object.isExtensible(value) && !("toJSON" in value)) {
    defineProperty(value, "toJSON", {
      value: (key: string) => (key === alias ? undefined : value),
      configurable: true,
      writable: true,
    });
  }
  return value;
}

/** Makes a plain `Date` that is assigned to a MicroTime field write six fractional digits. */
export function guardMicroTime(prototype: object, name: string): void {
  defineProperty(prototype, name, {
    set(this: object, first: unknown) {
      let current: unknown;
      const set = (value: unknown) => {
        const exact = value instanceof Time && /\.\d{6}\D/.test(value.toJSON());
        current = value === null || value === undefined || exact ? value : toTime(value, true);
      };
      set(first);
      defineProperty(this, name, {
        get: () => current,
        set,
        enumerable: true,
        configurable: true,
      });
    },
  });
}
