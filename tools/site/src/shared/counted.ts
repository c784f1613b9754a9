/** A number with its noun, such as `1 kind` or `2 kinds`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
