import { isDeepStrictEqual } from 'node:util'
import type { Agent, Context } from '@tackle/host'
import { mcpToolsOf } from './on-demand.ts'

const MAX_NAMES = 30

/** What an agent knows of the servers' tools. */
interface Known {
  version: number
  tools: Map<string, string>
  /** The tool list of its requests may be out of date. */
  isStale: boolean
}

/** Tells each model when the tools of a server change, and logs a reset if its request's tool list changes too. */
export function followChanges(ctx: Context): void {
  const agents = new WeakMap<Agent, Known>()
  let version = 0

  function catchUp(agent: Agent): undefined {
    const known = agents.get(agent)
    if (known?.version === version) return
    const listed = mcpToolsOf(agent.permittedTools())
    const tools = new Map(listed.map((info) => [info.name, JSON.stringify([info.description, info.parameters])]))
    agents.set(agent, { version, tools, isStale: known !== undefined })
    const notice = known && describeChange(known.tools, tools)
    if (notice) agent.inject(notice)
  }

  ctx.on('mcp/tools', () => void version++)
  ctx.on('turn/start', catchUp)
  ctx.tools.onResult(({ agent }) => (agent.busy ? catchUp(agent) : undefined))
  ctx.on('request/before', async (agent) => {
    catchUp(agent)
    const known = agents.get(agent)
    if (!known?.isStale) return
    known.isStale = false
    const logged = agent.session.lastEvent('context')?.tools
    if (!isDeepStrictEqual(logged, agent.wireSchemas())) await agent.refreshContext()
  })
}

function describeChange(before: Known['tools'], after: Known['tools']): string | undefined {
  const kinds = {
    New: [...after.keys()].filter((name) => !before.has(name)),
    Changed: [...after.keys()].filter((name) => before.has(name) && before.get(name) !== after.get(name)),
    Gone: [...before.keys()].filter((name) => !after.has(name)),
  }
  const sentences = Object.entries(kinds)
    .filter(([, names]) => names.length > 0)
    .map(([kind, names]) => `${kind}: ${names.slice(0, MAX_NAMES).join(', ')}${names.length > MAX_NAMES ? ', …' : '.'}`)
  return sentences.length > 0 ? `The tools of the MCP servers have changed. ${sentences.join(' ')}` : undefined
}
