import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import type { Execution } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { ServerConfig } from '../config.ts'
import { Connection } from './connection.ts'
import { type Surroundings, transportFor } from './transport.ts'

/** A configured server. When its connection is lost, the next call makes another. */
export class Remote {
  readonly name: string
  readonly config: ServerConfig
  private readonly surroundings: Surroundings
  private current: { connection: Connection; tools: Promise<unknown[]> } | undefined
  private isClosed = false

  constructor(name: string, config: ServerConfig, surroundings: Surroundings) {
    this.name = name
    this.config = config
    this.surroundings = surroundings
  }

  async listTools(): Promise<unknown[]> {
    return this.connect().tools
  }

  async call(tool: string, args: Record<string, unknown>, exec: Execution): Promise<CallToolResult> {
    try {
      const { connection, tools } = this.connect()
      await tools
      return await connection.call(tool, args, exec)
    } catch (error) {
      throw new Error(`The MCP server "${this.name}" failed: ${messageOf(error)}.`, { cause: error })
    }
  }

  async close(): Promise<void> {
    this.isClosed = true
    await this.current?.connection.close()
  }

  private connect(): NonNullable<Remote['current']> {
    if (this.isClosed) throw new Error('it has been shut down')
    if (!this.current || this.current.connection.isLost) {
      const connection = new Connection(transportFor(this.config, this.surroundings))
      this.current = { connection, tools: connection.open(this.config.startTimeoutMs) }
    }
    return this.current
  }
}
