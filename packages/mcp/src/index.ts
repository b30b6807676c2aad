import type { Context } from '@tackle/host'
import * as z from 'zod'
import { Servers } from './config.ts'
import { projectServers } from './project.ts'
import { blocksOfRow, startServers } from './start.ts'

export const name = 'mcp'
export const inject = ['tools', 'models', 'preset', 'prompt']
export const Config = z.strictObject({
  servers: Servers.describe('The servers by name, as in `mcpServers`.'),
  maxListBytes: z
    .int()
    .min(0)
    .default(16 * 1024)
    .describe("Past this size in a request, the servers' tools are found and loaded on demand."),
})

type Config = z.output<typeof Config>

export function apply(ctx: Context, { servers, maxListBytes }: Config): Promise<void> {
  return startServers(ctx, [...blocksOfRow(ctx, servers), ...projectServers(ctx)], maxListBytes)
}

/** A further row, for the servers that a front end was given. It reads no `.mcp.json`. */
export const givenServers = {
  inject,
  Config,
  apply: (ctx: Context, { servers, maxListBytes }: Config) =>
    startServers(ctx, blocksOfRow(ctx, servers), maxListBytes),
}
