import {
  type CallToolResult,
  Client,
  type Tool as Listed,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import type { Execution } from '@tackle/host'
import { isObject, messageOf } from '@tackle/plumbing'
import * as z from 'zod'
import { howToLogIn } from '../auth/advice.ts'
import { IDENTITY } from '../identity.ts'
import type { Server } from '../settle.ts'
import { within } from '../within.ts'
import { ProcessTransport } from './stdio.ts'
import { type ServerTransport, type Surroundings, transportFor } from './transport.ts'

/** Timing is left to the callers. This is the longest timer that Node has. */
const UNTIMED = { timeout: 2 ** 31 - 1 }
const FAREWELL_MS = 1000
const MAX_TOOLS = 5000
const MAX_PROBLEM_LENGTH = 300

// The SDK's own schema would reject the whole list for one bad tool.
const ToolPage = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() })

/** `legacy` opens with `initialize`. `auto` first asks `server/discover`, as the revision 2026-07-28 does. */
type Handshake = 'legacy' | 'auto' | 'sse'

/** One MCP session with one server. */
export class Connection {
  private readonly server: Server
  private readonly surroundings: Surroundings
  private readonly onListChanged: () => void
  private link: { client: Client; transport: ServerTransport } | undefined
  private closing: Promise<void> | undefined

  constructor(server: Server, surroundings: Surroundings, onListChanged: () => void) {
    this.server = server
    this.surroundings = surroundings
    this.onListChanged = onListChanged
  }

  get isLost(): boolean {
    const transport = this.link?.transport
    return this.closing !== undefined || (transport instanceof ProcessTransport && !!transport.fault)
  }

  get instructions(): string | undefined {
    return this.link?.client.getInstructions()
  }

  /** Gives the server's tools, unchecked. After a failure the connection is closed. */
  async open(): Promise<unknown[]> {
    try {
      return await this.inTime(this.negotiate().then(() => this.listAll()))
    } catch (error) {
      await this.close()
      throw new Error(this.explain(error), { cause: error })
    }
  }

  listTools(): Promise<unknown[]> {
    return this.inTime(this.listAll())
  }

  async call({ name, inputSchema }: Listed, args: Record<string, unknown>, exec: Execution): Promise<CallToolResult> {
    try {
      return await this.client.callTool(
        { name, arguments: args },
        {
          ...UNTIMED,
          // From this the SDK learns which arguments are also sent as headers. The host checks the output.
          toolDefinition: { name, inputSchema },
          signal: exec.signal,
          onprogress: ({ message, progress, total }) => exec.progress(`${message ?? `${progress}/${total ?? '?'}`}\n`),
        },
      )
    } catch (error) {
      // A server that has forgotten the session should answer 404; many answer 400.
      if ([400, 401, 404].includes(statusOf(error))) await this.close()
      const advice = this.isLost ? '. The next call connects afresh, without any state that the server had' : ''
      throw new Error(`${this.explain(error)}${advice}`, { cause: error })
    }
  }

  close(): Promise<void> {
    const transport = this.link?.transport
    this.closing ??= (async () => {
      if (transport instanceof StreamableHTTPClientTransport) await within(FAREWELL_MS, transport.terminateSession())
      await transport?.close()
    })()
    return this.closing
  }

  private get client(): Client {
    if (!this.link) throw new Error('it is not connected')
    return this.link.client
  }

  private async negotiate(): Promise<void> {
    const { kind } = this.server
    // Many older programs exit or stay silent on a request that comes before `initialize`.
    const first = kind === 'stdio' ? 'legacy' : kind === 'sse' ? 'sse' : 'auto'
    try {
      await this.connect(first)
    } catch (error) {
      const second = this.fallbackAfter(error)
      if (!second) throw error
      await this.link?.transport.close()
      await this.connect(second).catch((later) => Promise.reject(statusOf(later) === 401 ? later : error))
    }
  }

  private fallbackAfter(error: unknown): Handshake | undefined {
    const { kind } = this.server
    if (kind === 'stdio') return error instanceof ProtocolError ? 'auto' : undefined
    if (kind === undefined && [400, 404, 405].includes(statusOf(error))) return 'sse'
    const isProbeRefused = error instanceof SdkError && error.code === SdkErrorCode.EraNegotiationFailed
    return isProbeRefused ? 'legacy' : undefined
  }

  private async connect(handshake: Handshake): Promise<void> {
    if (this.closing) throw new Error('it has been shut down')
    const transport = transportFor(this.server.config, this.surroundings, handshake === 'sse')
    const client = new Client(IDENTITY, {
      versionNegotiation: { mode: handshake === 'auto' ? 'auto' : 'legacy' },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: this.onListChanged } },
      logger: {},
    })
    this.link = { client, transport }
    await client.connect(transport, UNTIMED)
    // Some servers send it without having said that they would.
    client.setNotificationHandler('notifications/tools/list_changed', this.onListChanged)
    // The older transport's session ends with its stream, and no answer can come after that.
    client.onerror = (error) => {
      if (error instanceof SseError) void this.close()
    }
  }

  private async listAll(): Promise<unknown[]> {
    const { client } = this
    if (!client.getServerCapabilities()?.tools) return []
    const tools: unknown[] = []
    let cursor: string | undefined
    do {
      const page = await client.request({ method: 'tools/list', params: cursor ? { cursor } : {} }, ToolPage, UNTIMED)
      if (tools.length + page.tools.length > MAX_TOOLS) throw new Error(`it lists more than ${MAX_TOOLS} tools`)
      tools.push(...page.tools)
      cursor = page.nextCursor ?? undefined
    } while (cursor)
    return JSON.stringify(tools).includes('"x-mcp-header"') ? this.markBadHeaders(tools) : tools
  }

  /** The protocol forbids using a tool whose header marks are wrong. The SDK tells only by leaving it off its list. */
  private async markBadHeaders(tools: unknown[]): Promise<unknown[]> {
    const valid = await this.client.listTools(undefined, { ...UNTIMED, cacheMode: 'bypass' }).catch(() => undefined)
    const isBad = (name: unknown) => valid?.tools.every((tool) => tool.name !== name)
    return tools.map((tool) => (isObject(tool) && isBad(tool.name) ? { ...tool, hasBadHeaders: true } : tool))
  }

  private async inTime<T>(work: Promise<T>): Promise<T> {
    const { startTimeoutMs } = this.server.config
    if (await within(startTimeoutMs, work)) return work
    throw new Error(`it did not answer within ${startTimeoutMs / 1000} s (startTimeoutMs)`)
  }

  private explain(error: unknown): string {
    const transport = this.link?.transport
    const status = statusOf(error)
    const body = error instanceof SdkHttpError && typeof error.data.text === 'string' ? error.data.text : ''
    const full = status ? `HTTP ${status}: ${body || messageOf(error)}` : messageOf(error)
    const problem = full.replace(/\s+/g, ' ').slice(0, MAX_PROBLEM_LENGTH)
    const hasToken = Object.keys(this.server.config.headers ?? {}).some((name) => /^authorization$/i.test(name))
    if (status === 401 && !hasToken) return `${problem}. ${howToLogIn(this.server.name)}`
    if (!(transport instanceof ProcessTransport) || !this.isLost) return problem
    return `${transport.fault ?? problem}${transport.lastWords && `; its stderr ends: ${transport.lastWords}`}`
  }
}

/** The HTTP status behind an error, or 0. */
function statusOf(error: unknown): number {
  if (error instanceof SdkHttpError) return error.status
  return (error instanceof SseError && error.code) || 0
}
