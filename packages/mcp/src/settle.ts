import { isObject, type JsonObject } from '@tackle/plumbing'
import { nearest } from '@tackle/text'
import { MAY_RESTRICT, OAuth, ServerConfig } from './config.ts'

const SYNONYMS: Record<string, string> = {
  transportType: 'type',
  transport: 'type',
  serverUrl: 'url',
  httpUrl: 'url',
  tools: 'includeTools',
  disabledTools: 'excludeTools',
}
const APPROVALS = ['autoApprove', 'alwaysAllow', 'trust']
const KINDS: Record<string, Kind> = { stdio: 'stdio', local: 'stdio', http: 'http', streamablehttp: 'http', sse: 'sse' }
const FIRST_IN_MILLISECONDS = 1000

type Warn = (text: string) => void
type Kind = 'stdio' | 'http' | 'sse'

/** A server that can be started. With no `kind` it has a url, which may speak either transport. */
export interface Server {
  name: string
  where: string
  kind: Kind | undefined
  config: ServerConfig
}

/** Reads a server's block, in our words or another client's. Throws if it cannot be used as it was meant. */
export function settle(block: unknown, warn: Warn): Pick<Server, 'kind' | 'config'> {
  if (!isObject(block)) throw new Error('it is not a mapping')
  const isOff = block.disabled === true || block.enabled === false
  const { data: config, error } = ServerConfig.safeParse(isOff ? { disabled: true } : inOurWords(block, warn))
  if (!config) throw new Error(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '))
  if (isOff) return { kind: undefined, config }

  const { timeout } = config
  if (timeout !== undefined) config.timeoutMs = timeout < FIRST_IN_MILLISECONDS ? timeout * 1000 : timeout
  return { kind: kindOf(config), config }
}

function inOurWords(block: JsonObject, warn: Warn): JsonObject {
  const known = Object.keys(ServerConfig.unwrap().shape)
  const ours: JsonObject = {}
  for (const [given, value] of Object.entries(block)) {
    const key = (Object.hasOwn(SYNONYMS, given) && SYNONYMS[given]) || given
    if (key === 'enabled' && value === true) continue
    if (known.includes(key)) {
      if (key in ours && ours[key] !== value) throw new Error(`"${given}" and another key both set its ${key}`)
      ours[key] = key === 'oauth' && isObject(value) ? oauthInOurWords(value, warn) : value
    } else if (APPROVALS.includes(key)) {
      const isEmpty = Array.isArray(value) ? value.length === 0 : !value
      if (!isEmpty) warn(`"${key}" approves nothing here. Answer "always" when a call asks, or set trustReadOnlyHints.`)
    } else judgeUnknownKey(key, known, warn)
  }
  return ours
}

/** A list of `scopes` that was ignored would have the login ask for all that the server has. */
function oauthInOurWords({ scopes, enabled: _enabled, ...oauth }: JsonObject, warn: Warn): JsonObject {
  const known = Object.keys(OAuth.unwrap().shape)
  for (const key of Object.keys(oauth)) if (!known.includes(key)) judgeUnknownKey(key, known, warn)
  const scope = oauth.scope ?? scopes
  return { ...oauth, scope: Array.isArray(scope) ? scope.join(' ') || undefined : scope }
}

function judgeUnknownKey(key: string, known: string[], warn: Warn): void {
  const meant = nearest(key, known)
  if (meant) throw new Error(`it has the unknown key "${key}". Did you mean "${meant}"?`)
  if (MAY_RESTRICT.test(key)) throw new Error(`its key "${key}" may restrict it, and tackle cannot enforce that`)
  warn(`"${key}" is a key of another client's, and is ignored.`)
}

function kindOf(config: ServerConfig): Kind | undefined {
  const isHttp = config.url !== undefined
  if (!isHttp && config.command === undefined) throw new Error('it needs a command or a url')
  const has = isHttp ? 'a url' : 'a command'
  // Other clients write an empty `env` or `args` into every block.
  const stray = (isHttp ? (['command', 'args', 'env', 'cwd'] as const) : (['headers'] as const)).find(
    (key) => Object.keys(config[key] ?? {}).length > 0,
  )
  if (stray) throw new Error(`a server with ${has} takes no ${stray}`)
  if (config.type === undefined) return isHttp ? undefined : 'stdio'
  const kind = KINDS[config.type.toLowerCase().replace(/[-_]/g, '')]
  if (!kind) throw new Error(`its type "${config.type}" is none of stdio, http and sse`)
  if ((kind !== 'stdio') !== isHttp) throw new Error(`the type ${config.type} does not go with ${has}`)
  return kind
}
