import { ProtocolError, ProtocolErrorCode, Server, type ServerContext } from '@modelcontextprotocol/server'
import type { Agent, ToolResult } from '@tackle/host'
import { clip } from '@tackle/text'
import { IDENTITY } from '../identity.ts'
import { listTools, toCallResult } from './convert.ts'
import { withProgress } from './progress.ts'

const MAX_PROGRESS_BYTES = 4096

/** The calls of all the servers that are made for one agent. */
export interface Calls {
  running: Set<Promise<unknown>>
  signal: AbortSignal
}

/** A server of the agent's tools, for any transport and any revision. */
export function createServer(agent: Agent, { running, signal }: Calls): Server {
  const server = new Server(IDENTITY, { capabilities: { tools: {} } })
  server.setRequestHandler('tools/list', () => ({ tools: listTools(agent) }))
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const either = AbortSignal.any([mcpReq.signal, signal])
    const call = reporting(agent, mcpReq, () => agent.call(params.name, params.arguments, { signal: either }))
    running.add(call)
    const result = await call.finally(() => running.delete(call))
    if (!result.ok && result.error.code === 'unknown_tool') {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, result.error.message)
    }
    const info = agent.permittedTools().find(({ name, tool }) => [name, tool.name].includes(params.name))
    return toCallResult(result, info?.outputSchema())
  })
  return server
}

function reporting(
  agent: Agent,
  request: ServerContext['mcpReq'],
  call: () => Promise<ToolResult>,
): Promise<ToolResult> {
  const progressToken = request._meta?.progressToken
  if (progressToken === undefined) return call()
  let progress = 0
  const report = (text: string) => {
    const params = { progressToken, progress: ++progress, message: clip(text, { maxBytes: MAX_PROGRESS_BYTES }).text }
    // A client that has gone is noticed on its input.
    request.notify({ method: 'notifications/progress', params }).catch(() => {})
  }
  return withProgress(agent.session, report, call)
}
