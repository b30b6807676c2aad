import { type ConfigNode, childOf } from '@tackle/config'
import { ConfigError } from '@tackle/host'

export type Warn = (text: string) => void

/** Removes a key, and gives its value. */
export function take(parent: ConfigNode | undefined, key: string): ConfigNode | undefined {
  const node = childOf(parent, key)
  if (parent?.kind === 'map') parent.entries.delete(key)
  return node
}

export function entriesOf(node: ConfigNode | undefined): [string, ConfigNode][] {
  return node?.kind === 'map' ? [...node.entries] : []
}

export function warnOfSetting(warn: Warn, path: string, node: ConfigNode): void {
  warn(`${node.where}: "${path}" is a setting of OpenClaw's, and is ignored.`)
}

export function unfollowed(key: string, node: ConfigNode): ConfigError {
  return new ConfigError(`"${key}" is not followed, and could hold rules. Write its content here.`, node)
}

export function misplaced(key: string, place: string, { where }: { where: string }): ConfigError {
  return new ConfigError(`"${key}" has no effect here. Put it ${place}.`, { where })
}
