import { isObject } from '@tackle/plumbing'
import * as z from 'zod'

// YAML reads `PORT: 8080` as a number.
const text = z.union([z.string(), z.number(), z.boolean()]).transform(String)
const texts = z.record(z.string(), text)
const names = z.array(z.string())

export const OAuth = z.lazy(() =>
  z.looseObject({
    clientId: text.optional().describe('For a server that does not register clients by itself.'),
    clientSecret: z.string().optional().describe("That client's secret, if it has one."),
    clientMetadataUrl: z.string().optional().describe('The https address of a client metadata document of yours.'),
    scope: z.string().optional().describe('The scopes to ask for. Default: those that the server names.'),
    callbackPort: z.int().min(1).max(65535).optional().describe('The local port of the login. Default: a free one.'),
  }),
)

/** Loose, since a block may have been written for another client. `settle` judges the keys that are not here. */
export const ServerConfig = z.lazy(() =>
  z.looseObject({
    type: z.string().optional().describe('stdio, http or sse. Optional, since command or url tells.'),
    command: z.string().min(1).optional().describe('The program of a stdio server.'),
    args: z.array(text).optional().describe("The program's arguments."),
    env: texts.optional().describe("More variables for the program. It inherits all others but the models' keys."),
    cwd: z.string().optional().describe('Where the program runs. Default: the working folder.'),
    url: z.string().min(1).optional().describe('The endpoint of an HTTP server.'),
    headers: texts.optional().describe('Headers for each HTTP request.'),
    oauth: OAuth.optional().describe('Settings for "tackle mcp login".'),
    description: z.string().optional().describe('What the server is for, as told to the model.'),
    disabled: z.boolean().default(false).describe('Leave this server out.'),
    includeTools: names.optional().describe("Keep only these of the server's tools."),
    excludeTools: names.optional().describe("Leave out these of the server's tools."),
    trustReadOnlyHints: z.boolean().default(false).describe('Run the tools that it marks read-only without asking.'),
    startTimeoutMs: z.int().min(1).max(3_600_000).default(15_000).describe('The time to start and list its tools.'),
    timeoutMs: z.int().min(1).default(120_000).describe('The time for one call.'),
    timeout: z
      .number()
      .positive()
      .optional()
      .describe('In place of timeoutMs: seconds below 1,000, else milliseconds.'),
  }),
)

export type ServerConfig = z.output<typeof ServerConfig>

export const MAY_RESTRICT = /tool|allow|deny|block|only|sandbox|permi|disab|enab/i

/** Other clients write null for what is not set. An emptied list of tools must not come to mean all of them. */
export function withoutUnsetKeys(block: unknown): unknown {
  if (!isObject(block)) return block
  return Object.fromEntries(Object.entries(block).filter(([key, value]) => value !== null || MAY_RESTRICT.test(key)))
}

export const Servers = z.record(z.string().min(1), z.preprocess(withoutUnsetKeys, ServerConfig)).default({})
