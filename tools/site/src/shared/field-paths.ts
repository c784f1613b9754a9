export interface WalkedField {
  path: string[];
  /** Whether the walk goes on below it. */
  branch: boolean;
}

/**
 * The path of every field below a type, the shallowest first, up to a limit. It does not enter a
 * type again inside itself.
 *
 * @param fieldsOf gives a type's fields, each with its own type if it has one
 */
export function fieldPaths(
  root: number,
  fieldsOf: (type: number) => [name: string, type?: number][] | undefined,
  limit: number,
): WalkedField[] {
  const paths: WalkedField[] = [];
  const queue = [{ above: [] as string[], trail: [root] }];
  for (const { above, trail } of queue) {
    for (const [name, type] of fieldsOf(trail.at(-1) as number) ?? []) {
      const path = [...above, name];
      const branch = type !== undefined && !trail.includes(type);
      if (paths.push({ path, branch }) >= limit) return paths;
      if (branch) queue.push({ above: path, trail: [...trail, type] });
    }
  }
  return paths;
}
