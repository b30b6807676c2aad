import { ownCommand } from '@tackle/plumbing'
import { nearest } from '@tackle/text'
import type { Agent } from '../agent/agent.ts'
import type { Mount } from '../preset/mount.ts'
import { resolvePreset } from '../preset/resolve.ts'
import { builtInPresets } from '../preset/search.ts'
import type { WireSchema } from './define.ts'
import { describe } from './service.ts'

/** Why a tool is visible to an agent, or is not. */
export interface Explanation {
  name: string
  /** `indirect` is permitted, but reached only through another tool. `absent` is a built-in that the preset lacks. */
  status: 'visible' | 'indirect' | 'hidden' | 'unavailable' | 'disabled' | 'absent' | 'unknown'
  reason: string
  /** What the tool adds to each request, or would if it were visible; 0 when it is not loaded. */
  bytes: number
}

/** Explains the named tools; by default, every tool that is registered, declared absent or built in. */
export function explainTools(mount: Mount, agent: Agent, names = knownNames(mount)): Explanation[] {
  const advertised = mount.tools.wireSchemas(agent)
  const permitted = new Set(mount.tools.permitted(agent).map(({ tool }) => tool.name))
  return names.map((given) => {
    const asked = properName(mount, given)
    const entry = mount.tools.find(asked)
    if (!entry) return { name: asked, ...explainMissing(mount, asked), bytes: 0 }

    const { name } = entry.tool
    const shown = advertised.find((schema) => schema.name === entry.wireName)
    const bytes = sizeOf(shown ?? describe(entry, permitted, entry.tool.parts ?? []))
    const hidden = mount.tools.whyHidden(entry.tool, agent)
    if (hidden !== undefined) return { name, status: 'hidden', reason: hidden, bytes }
    const source = entry.row ? `the row "${entry.row.id}" registers it (${entry.row.where})` : 'it is registered'
    const kept = mount.tools.permittedParts(entry.tool, agent)
    const removed = entry.tool.parts?.filter((part) => !kept.includes(part)).join(', ')
    const rest = removed ? `the policy removes only its parts ${removed}` : 'nothing removes it'
    if (shown) return { name, status: 'visible', reason: `${source}, and ${rest}`, bytes }
    const through = advertised.map((schema) => schema.name).join(', ')
    return { name, status: 'indirect', reason: `${source}, but it is reachable only through ${through}`, bytes }
  })
}

/** Policies ignore case and take aliases, so a question may too. */
function properName(mount: Mount, given: string): string {
  const fits = (name: string) => name.toLowerCase() === given.trim().toLowerCase()
  const [aliased, ...others] = mount.tools.all().filter((tool) => tool.aliases?.some(fits))
  return knownNames(mount).find(fits) ?? (aliased && others.length === 0 ? aliased.name : given)
}

function knownNames({ tools, catalog }: Mount): string[] {
  const registered = tools.all().map(({ name }) => name)
  const absent = tools.absent.items.map(({ name }) => name)
  return [...new Set([...registered, ...absent, ...catalog.plugins.flatMap((plugin) => plugin.tools)])]
}

function explainMissing(mount: Mount, name: string): Pick<Explanation, 'status' | 'reason'> {
  const { tools, catalog, preset } = mount
  const absent = tools.whyAbsent(name)
  if (absent) return { status: 'unavailable', reason: absent }

  const plugin = catalog.plugins.find((candidate) => candidate.tools.includes(name))
  if (!plugin) return { status: 'unknown', reason: explainUnknown(mount, name) }
  const row = preset.rows.find((candidate) => candidate.name === plugin.name)
  if (row?.disabled) {
    const { where, expression } = row.disabled
    const condition = expression ? `, since ${expression} is true on this ${process.platform} machine` : ''
    return { status: 'disabled', reason: `the row "${row.id}" is disabled (${where})${condition}` }
  }
  if (row) return { status: 'unavailable', reason: `the row "${row.id}" (${row.where}) does not register it` }

  const having = builtInPresets(catalog).filter(({ file }) =>
    resolvePreset(file, mount).rows.some((other) => other.name === plugin.name && !other.disabled),
  )
  const names = having.map(({ name }) => name).join(', ')
  const advice = names
    ? `Use a preset that has it (${names}), or add ${plugin.name} to yours.`
    : `Add ${plugin.name} to yours.`
  return { status: 'absent', reason: `it is not in the preset "${preset.name}". ${advice}` }
}

function explainUnknown(mount: Mount, name: string): string {
  const sharing = mount.tools.all().flatMap((tool) => (tool.aliases?.includes(name) ? tool.name : []))
  if (sharing.length > 0) return `it is no tool itself, but stands for several. Ask about one: ${sharing.join(', ')}.`
  const match = nearest(name, knownNames(mount))
  if (match) return `no tool has this name. Did you mean "${match}"?`
  const builtIn = new Set(mount.catalog.plugins.map((plugin) => plugin.name))
  const unloaded = mount.preset.rows.filter((row) => row.disabled && !builtIn.has(row.name))
  const rows = unloaded.map((row) => `"${row.id}" (${row.disabled?.where})`).join(', ')
  const advice = rows
    ? `It may be in a disabled row: ${rows}.`
    : `None ships with tackle either. An outside plugin or an MCP server can bring one; "${ownCommand()} new tool" writes one.`
  return `no loaded plugin has a tool of this name. ${advice}`
}

function sizeOf({ name, description, parameters }: WireSchema): number {
  return Buffer.byteLength(JSON.stringify({ name, description, parameters }))
}
