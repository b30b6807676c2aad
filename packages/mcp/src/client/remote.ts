import type { CallToolResult, Tool as Listed } from '@modelcontextprotocol/client'
import type { Execution } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { Server } from '../settle.ts'
import { Connection } from './connection.ts'
import type { Surroundings } from './transport.ts'

/** A configured server. When its connection is lost, the next call makes another. */
export class Remote {
  readonly server: Server
  /** Its tools as it last listed them, unchecked. */
  entries: unknown[] = []
  /** Told of each later list, or of why there is none. */
  onList: (error?: unknown) => void = () => {}
  private readonly surroundings: Surroundings
  private current: { connection: Connection; opened: Promise<void> } | undefined
  private refreshed: Promise<void> = Promise.resolve()
  private isRefreshDue = false
  private isClosed = false

  constructor(server: Server, surroundings: Surroundings) {
    this.server = server
    this.surroundings = surroundings
  }

  get instructions(): string | undefined {
    return this.current?.connection.instructions
  }

  async start(): Promise<void> {
    await this.connect().opened
    await this.refreshed
  }

  async call(tool: Listed, args: Record<string, unknown>, exec: Execution): Promise<CallToolResult> {
    try {
      const { connection, opened } = this.connect()
      await opened
      const result = await connection.call(tool, args, exec)
      // A call may switch tools on, which the model's next request should have.
      await this.refreshed
      return result
    } catch (error) {
      throw new Error(`The MCP server "${this.server.name}" failed: ${messageOf(error)}.`, { cause: error })
    }
  }

  async close(): Promise<void> {
    this.isClosed = true
    await this.current?.connection.close()
  }

  private connect(): NonNullable<Remote['current']> {
    if (this.isClosed) throw new Error('it has been shut down')
    if (!this.current || this.current.connection.isLost) {
      const connection = new Connection(this.server, this.surroundings, () => this.refresh())
      this.current = { connection, opened: connection.open().then((entries) => this.take(entries)) }
    }
    return this.current
  }

  /** One listing runs at a time, and one more waits for all the changes that come meanwhile. */
  private refresh(): void {
    const { current } = this
    if (!current || this.isRefreshDue) return
    this.isRefreshDue = true
    this.refreshed = this.refreshed.then(async () => {
      try {
        await current.opened.finally(() => {
          this.isRefreshDue = false
        })
        this.take(await current.connection.listTools())
      } catch (error) {
        if (!current.connection.isLost) this.onList(error)
      }
    })
  }

  private take(entries: unknown[]): void {
    if (this.isClosed || JSON.stringify(entries) === JSON.stringify(this.entries)) return
    this.entries = entries
    this.onList()
  }
}
