export type ConfigPath = readonly PropertyKey[]

/** A value from a config file, with the `file:line` of it and of each of its parts. */
export type ConfigNode = { where: string } & (
  | { kind: 'map'; entries: Map<string, ConfigNode> }
  | { kind: 'list'; items: ConfigNode[] }
  /** `expression` is the source of a `!!js` value, and `isUnknown` says that it was not run. */
  | { kind: 'scalar'; value: unknown; expression?: string; isUnknown?: boolean }
)

export function plainValue(node: ConfigNode): unknown {
  if (node.kind === 'scalar') return node.value
  if (node.kind === 'list') return node.items.map(plainValue)
  return Object.fromEntries([...node.entries].map(([key, child]) => [key, plainValue(child)]))
}

/** A node for a value that was computed, so that all its parts have one place. */
export function nodeOf(value: unknown, where: string): ConfigNode {
  if (Array.isArray(value)) return { kind: 'list', where, items: value.map((item) => nodeOf(item, where)) }
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) {
    return { kind: 'scalar', where, value }
  }
  return {
    kind: 'map',
    where,
    entries: new Map(Object.entries(value).map(([key, item]) => [key, nodeOf(item, where)])),
  }
}

export function childOf(node: ConfigNode | undefined, key: PropertyKey): ConfigNode | undefined {
  if (node?.kind === 'map') return node.entries.get(String(key))
  return node?.kind === 'list' ? node.items[Number(key)] : undefined
}

/** The `file:line` of the value at `path`, or of the nearest value that holds it. */
export function locate(node: ConfigNode, [key, ...rest]: ConfigPath): string {
  const child = key === undefined ? undefined : childOf(node, key)
  return child ? locate(child, rest) : node.where
}

/** Maps merge and lists are replaced, except under a key that `addsUp`: so a patch cannot lift a deny. */
export function mergeNodes(
  base: ConfigNode | undefined,
  patch: ConfigNode,
  addsUp: (key: string) => boolean,
  isAdding = false,
): ConfigNode {
  if (!base) return patch
  // An empty key, such as `deny:` with its items commented out, reads as null.
  if (patch.kind === 'scalar' && patch.value == null && base.kind !== 'scalar') return base
  if (isAdding && base.kind === 'list' && patch.kind === 'list') {
    return { ...patch, items: [...base.items, ...patch.items] }
  }
  if (base.kind !== 'map' || patch.kind !== 'map') return patch
  const entries = new Map(base.entries)
  for (const [key, child] of patch.entries) {
    entries.set(key, mergeNodes(entries.get(key), child, addsUp, isAdding || addsUp(key)))
  }
  return { ...patch, entries }
}
