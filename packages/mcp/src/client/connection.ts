import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { type CallToolResult, CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js'
import type { Execution } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import * as z from 'zod'
import { IDENTITY } from '../identity.ts'
import { within } from '../within.ts'
import { ProcessTransport } from './stdio.ts'
import type { ServerTransport } from './transport.ts'

/** Timing is left to the callers. This is the longest timer that Node has. */
const UNTIMED = { timeout: 2 ** 31 - 1 }
const FAREWELL_MS = 1000
const MAX_TOOLS = 5000
const MAX_PROBLEM_LENGTH = 300

// The SDK's own schema would reject the whole list for one bad tool.
const ToolPage = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() })

/** One MCP session with one server. */
export class Connection {
  private readonly client = new Client(IDENTITY)
  private readonly transport: ServerTransport
  private closing: Promise<void> | undefined

  constructor(transport: ServerTransport) {
    this.transport = transport
  }

  get isLost(): boolean {
    return this.closing !== undefined || (this.transport instanceof ProcessTransport && !!this.transport.fault)
  }

  /** Gives the server's tools, unchecked. After a failure the connection is closed. */
  async open(timeoutMs: number): Promise<unknown[]> {
    try {
      const tools = this.client.connect(this.transport, UNTIMED).then(() => this.listTools())
      if (await within(timeoutMs, tools)) return await tools
      throw new Error(`it did not answer within ${timeoutMs / 1000} s (startTimeoutMs)`)
    } catch (error) {
      await this.close()
      throw new Error(this.explain(error), { cause: error })
    }
  }

  async call(name: string, args: Record<string, unknown>, exec: Execution): Promise<CallToolResult> {
    try {
      return await this.client.request(
        { method: 'tools/call', params: { name, arguments: args } },
        CallToolResultSchema,
        {
          ...UNTIMED,
          signal: exec.signal,
          onprogress: ({ message, progress, total }) => exec.progress(`${message ?? `${progress}/${total ?? '?'}`}\n`),
        },
      )
    } catch (error) {
      // A server that has forgotten the session should answer 404; many answer 400.
      if (error instanceof StreamableHTTPError && (error.code === 404 || error.code === 400)) await this.close()
      const advice = this.isLost ? '. The next call connects afresh, without any state that the server had' : ''
      throw new Error(`${this.explain(error)}${advice}`, { cause: error })
    }
  }

  close(): Promise<void> {
    const { transport } = this
    this.closing ??= (async () => {
      if (!(transport instanceof ProcessTransport)) await within(FAREWELL_MS, transport.terminateSession())
      await transport.close()
    })()
    return this.closing
  }

  private async listTools(): Promise<unknown[]> {
    if (!this.client.getServerCapabilities()?.tools) return []
    const tools: unknown[] = []
    let cursor: string | undefined
    do {
      const page = await this.client.request({ method: 'tools/list', params: { cursor } }, ToolPage, UNTIMED)
      if (tools.length + page.tools.length > MAX_TOOLS) throw new Error(`it lists more than ${MAX_TOOLS} tools`)
      tools.push(...page.tools)
      cursor = page.nextCursor ?? undefined
    } while (cursor)
    return tools
  }

  private explain(error: unknown): string {
    const { transport } = this
    const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : ''
    const status = error instanceof StreamableHTTPError ? `HTTP ${error.code}: ` : ''
    const problem = `${status}${messageOf(error)}${cause}`.replace(/\s+/g, ' ').slice(0, MAX_PROBLEM_LENGTH)
    if (!(transport instanceof ProcessTransport) || !this.isLost) return problem
    return `${transport.fault ?? problem}${transport.lastWords && `; its stderr ends: ${transport.lastWords}`}`
  }
}
