import { type Context, defineTool, type Tool, ToolError, type ToolInfo, type WireSchema } from '@tackle/host'
import * as z from 'zod'
import { serverOf } from '../names.ts'
import { rankTools } from './search.ts'

const SEARCH = 'mcp_search'
const CALL = 'mcp_call'
const MAX_SCHEMAS = 5
const MAX_NAMES = 300
const MAX_OTHER_MATCHES = 30

export function mcpToolsOf(permitted: readonly ToolInfo[]): ToolInfo[] {
  return permitted.filter(({ tool }) => serverOf(tool) !== undefined)
}

/** Past `maxBytes`, shows two fixed tools in place of those of the servers. Calls still go through the one door. */
export function loadOnDemand(ctx: Context, maxBytes: number): void {
  const { tools } = ctx
  let isRegistered = false
  ctx.on('mcp/tools', () => {
    const all = tools.all()
    const ofServers = all.filter((tool) => serverOf(tool) !== undefined)
    const isOver = ofServers.length > 0 && sizeOf(ofServers) > maxBytes
    const isTaken = all.some(({ name }) => name === SEARCH || name === CALL)
    if (!isOver || isTaken) return
    for (const tool of [searchTool, callTool]) tools.register(tool)
    isRegistered = true
  })

  tools.present((advertised, permitted) => {
    if (!isRegistered) return advertised
    const listed = mcpToolsOf(permitted)
    const names = new Set(listed.map(({ name }) => name))
    const isFixed = ({ name }: WireSchema) => name === SEARCH || name === CALL
    const isOnDemand = names.size > 0 && sizeOf(listed) > maxBytes && permitted.filter(isFixed).length === 2
    if (!isOnDemand) return advertised.filter((schema) => !isFixed(schema))
    const servers = [...new Set(listed.map(({ tool }) => serverOf(tool)))].sort().join(', ')
    return advertised
      .filter(({ name }) => !names.has(name))
      .map((schema) =>
        schema.name === SEARCH ? { ...schema, description: `${schema.description} Servers: ${servers}.` } : schema,
      )
  })
}

const searchTool: Tool = defineTool({
  name: SEARCH,
  description: `Find tools of the MCP servers by keywords or by name, and get their schemas. Then use ${CALL}.`,
  parameters: { query: z.string().describe('Empty lists all names') },
  gateway: true,
  readOnly: true,
  isConcurrencySafe: () => true,
  display: { title: ({ query }) => query },
  execute({ query }, { agent }) {
    const all = mcpToolsOf(agent.permittedTools())
    const found = rankTools(all, query)
    if (found.length === 0) return `${query.trim() && 'No tool fits. '}There are: ${namesOf(all, MAX_NAMES)}`
    const lines = found.slice(0, MAX_SCHEMAS).map(jsonOf)
    const others = found.slice(MAX_SCHEMAS)
    if (others.length > 0) lines.push(`These fit less well: ${namesOf(others, MAX_OTHER_MATCHES)}`)
    return lines.join('\n')
  },
})

const callTool: Tool = defineTool({
  name: CALL,
  description: `Call a tool that ${SEARCH} has found.`,
  parameters: { tool: z.string(), arguments: z.record(z.string(), z.unknown()).default({}) },
  gateway: true,
  access: () => ({}),
  timeoutMs: Infinity,
  display: { title: ({ tool }) => tool },
  async execute({ tool: name, arguments: args }, exec) {
    const info = exec.agent.permittedTools().find((info) => info.name === name || info.tool.name === name)
    if (info && serverOf(info.tool) === undefined) {
      throw new ToolError('invalid_arguments', `${name} is no tool of an MCP server. Call it directly.`)
    }
    const result = await exec.call(name, args)
    if (result.ok) return { value: result.value, content: result.content }
    const { code, message } = result.error
    throw new ToolError(code, info && code === 'invalid_arguments' ? `${message}\n${jsonOf(info)}` : message)
  },
  output: { render: (_args, { content }) => content },
})

function jsonOf({ name, description, parameters }: Pick<Tool, 'name' | 'description' | 'parameters'>): string {
  return JSON.stringify({ name, description, parameters })
}

function sizeOf(tools: Parameters<typeof jsonOf>[0][]): number {
  return Buffer.byteLength(tools.map(jsonOf).join())
}

function namesOf(tools: WireSchema[], max: number): string {
  const names = tools.slice(0, max).map(({ name }) => name)
  return `${names.join(', ')}${tools.length > max ? `, and ${tools.length - max} more` : ''}.`
}
