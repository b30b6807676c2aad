import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import {
  type AuthProvider,
  type OAuthClientProvider,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { expandTilde } from '@tackle/plumbing'
import { withSharedRefresh } from '../auth/refresh.ts'
import type { ServerConfig } from '../config.ts'
import { proxiedFetch } from './fetch.ts'
import { ProcessTransport } from './stdio.ts'

/** What a server gets from the harness. */
export interface Surroundings {
  cwd: string
  /** The variables that it must not inherit. */
  keyVariables(): string[]
  /** Signs the requests to an HTTP server, if the user has logged in to it. */
  authFor(url: URL): AuthProvider | OAuthClientProvider | undefined
}

/** Counts the harnesses above a process: a preset whose server is `tackle mcp` on that preset would never end. */
const DEPTH_VARIABLE = 'TACKLE_MCP_DEPTH'
const MAX_DEPTH = 3

export type ServerTransport = ProcessTransport | StreamableHTTPClientTransport | SSEClientTransport

export function transportFor(config: ServerConfig, surroundings: Surroundings, isSse: boolean): ServerTransport {
  const { command = '', args = [], env = {}, url, headers = {} } = config
  if (url !== undefined) {
    const address = endpoint(url)
    const requestInit = { headers: checkedHeaders(headers) }
    const authProvider = requestInit.headers.has('authorization') ? undefined : surroundings.authFor(address)
    const options = { requestInit, fetch: withSharedRefresh(proxiedFetch), ...(authProvider && { authProvider }) }
    return isSse ? new SSEClientTransport(address, options) : new StreamableHTTPClientTransport(address, options)
  }
  const depth = Number(process.env[DEPTH_VARIABLE] ?? 0) + 1
  if (depth > MAX_DEPTH) throw new Error(`tackle is nested ${MAX_DEPTH} deep as its own server, which suggests a cycle`)
  const cwd = resolve(surroundings.cwd, expandTilde(expand(config.cwd ?? '.')))
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`its cwd ${cwd} is not a folder`)
  // Windows ignores the case of a variable's name.
  const keys = new Set(surroundings.keyVariables().map((name) => name.toUpperCase()))
  const inherited = Object.entries(process.env).filter(([name]) => !keys.has(name.toUpperCase()))
  const given = Object.entries(env).map(([name, value]) => [name, expand(value)])
  return new ProcessTransport({
    command: expandTilde(expand(command)),
    args: args.map(expand),
    env: Object.fromEntries([...inherited, ...given, [DEPTH_VARIABLE, String(depth)]]),
    cwd,
  })
}

// The errors of these two quote no expanded value, since it may hold a token.

export function endpoint(template: string): URL {
  const url = URL.parse(expand(template))
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error('its url is not an http or https address')
  if (url.username || url.password) throw new Error('its url holds a login, which belongs in an Authorization header')
  return url
}

function checkedHeaders(templates: Record<string, string>): Headers {
  const headers = new Headers()
  for (const [name, template] of Object.entries(templates)) {
    const value = expand(template)
    try {
      headers.set(name, value)
    } catch {
      throw new Error(`its header "${name}" has a character that HTTP does not allow`)
    }
  }
  return headers
}

/** Fills in `${NAME}`, `${env:NAME}` and `${NAME:-default}` from the environment. */
export function expand(text: string): string {
  return text.replace(/\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g, (_match, name: string, fallback: string | undefined) => {
    const value = process.env[name] || (fallback ?? process.env[name])
    if (value === undefined) throw new Error(`its config uses the variable ${name}, which is not set`)
    return value
  })
}
