/** A member's name as TypeScript writes it: bare if it is an identifier, and otherwise quoted. */
export function propertyName(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
}
