import * as z from 'zod'

// YAML reads `PORT: 8080` as a number.
const text = z.union([z.string(), z.number(), z.boolean()]).transform(String)
const texts = z.record(z.string(), text)

export const ServerConfig = z
  .strictObject({
    type: z.enum(['stdio', 'http', 'streamable-http']).optional().describe('Optional, since command or url tells.'),
    command: z.string().min(1).optional().describe('The program of a stdio server.'),
    args: z.array(text).optional().describe("The program's arguments."),
    env: texts.optional().describe("More variables for the program. It inherits all others but the models' keys."),
    cwd: z.string().optional().describe('Where the program runs. Default: the working folder.'),
    url: z.string().min(1).optional().describe('The endpoint of a streamable HTTP server.'),
    headers: texts.optional().describe('Headers for each HTTP request.'),
    disabled: z.boolean().default(false).describe('Leave this server out.'),
    trustReadOnlyHints: z.boolean().default(false).describe('Run the tools that it marks read-only without asking.'),
    startTimeoutMs: z.int().min(1).max(3_600_000).default(15_000).describe('The time to start and list its tools.'),
    timeoutMs: z.int().min(1).default(120_000).describe('The time for one call.'),
  })
  .superRefine((server, check) => {
    const isHttp = server.url !== undefined
    const fault = (message: string) =>
      check.addIssue({ code: 'custom', message, input: server.url ?? server.command ?? server.args ?? {} })
    if (!isHttp && server.command === undefined) return fault('give it a command or a url')
    const kind = isHttp ? 'a url' : 'a command'
    for (const key of isHttp ? (['command', 'args', 'env', 'cwd'] as const) : (['headers'] as const)) {
      if (server[key] !== undefined) fault(`a server with ${kind} takes no ${key}`)
    }
    if (server.type && (server.type !== 'stdio') !== isHttp) fault(`the type ${server.type} does not go with ${kind}`)
  })

export type ServerConfig = z.output<typeof ServerConfig>
