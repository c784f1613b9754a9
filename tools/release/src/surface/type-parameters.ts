// A generic type, class or function with defaults also holds its shorter forms: what it is to those
// who give fewer type arguments. Consumers of a release that had fewer parameters see one of these.
import type { Shape, Surface } from "./graph.js";

export const typeParameterName = (index: number) => `type argument ${index + 1}`;
export const isTypeParameter = (name: string) => name.startsWith("type argument ");

export const shorterFormName = (count: number) => `(with ${count} type arguments)`;
export const isShorterForm = (name: string) => /^\(with \d+ type arguments\)$/.test(name);

/** How many type parameters a generic type, a class or a function has. */
export function countTypeParameters(surface: Surface, shape: Shape): number {
  const prototype = shape.form === "value" && shape.members.get("prototype");
  const { members } = prototype ? (surface[prototype.shape] as Shape) : shape;
  return [...members.keys()].filter(isTypeParameter).length;
}
