import { once } from 'node:events'
import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from '@modelcontextprotocol/client'
import { ConfigError, type Context } from '@tackle/host'
import { didYouMean, stripControls } from '@tackle/text'
import { Connection } from '../client/connection.ts'
import { proxiedFetch } from '../client/fetch.ts'
import { endpoint, expand } from '../client/transport.ts'
import type { Server } from '../settle.ts'
import { startedServers } from '../start.ts'
import { type Callback, listenForCallback } from './callback.ts'
import { oauthProvider } from './provider.ts'
import { type Login, LoginStore } from './store.ts'

const LOGIN_MINUTES = 10

interface LoginOptions {
  /** Has the user open the consent page. */
  show(url: URL): void
  signal: AbortSignal
}

/** Logs in to a server of the preset by OAuth. An earlier login stays until this one has succeeded. */
export async function logIn(ctx: Context, name: string, { show, signal }: LoginOptions): Promise<void> {
  const { server, url, store } = findServer(ctx, name)
  const { oauth = {} } = server.config
  const either = AbortSignal.any([signal, AbortSignal.timeout(LOGIN_MINUTES * 60_000)])
  const challenge = await challengeOf(server, ctx.preset.cwd)
  const scope = oauth.scope ?? computeScopeUnion(challenge.scope, store.read()?.wantedScope)
  const options = {
    serverUrl: url,
    fetchFn: (address: string | URL, init?: RequestInit) => proxiedFetch(address, { ...init, signal: either }),
    ...(scope && { scope }),
    ...(challenge.resourceMetadataUrl && { resourceMetadataUrl: challenge.resourceMetadataUrl }),
  }

  const callback = await listenForCallback(oauth.callbackPort ?? 0)
  try {
    const { provider, result } = newLogin(server, callback, show)
    await auth(provider, options)
    const answer = await Promise.race([callback.answer, once(either, 'abort').then(() => undefined)])
    if (!answer) throw new Error(signal.aborted ? 'it was cancelled' : `no answer came in ${LOGIN_MINUTES} minutes`)
    const authorizationCode = answer.get('code')
    if (!authorizationCode) throw new Error(`it was refused (${reasonIn(answer)})`)
    const iss = answer.get('iss')
    await auth(provider, { ...options, authorizationCode, ...(iss !== null && { iss }) })
    store.write(result())
  } finally {
    callback.close()
  }
}

/** Forgets the login to a server, and says whether there was one. */
export function logOut(ctx: Context, name: string): boolean {
  return findServer(ctx, name).store.remove()
}

function reasonIn(answer: URLSearchParams): string {
  const parts = [answer.get('error'), answer.get('error_description')]
  return stripControls(parts.filter(Boolean).join(': ')) || 'with no reason'
}

function findServer(ctx: Context, name: string): { server: Server; url: URL; store: LoginStore } {
  const servers = startedServers(ctx)
  const server = servers.find((candidate) => candidate.name === name)
  if (!server) {
    const names = servers.map((candidate) => candidate.name)
    const advice = names.length > 0 ? didYouMean(name, names) : 'Name the preset that has it with --preset.'
    throw new ConfigError(`the preset has no enabled MCP server "${name}". ${advice}`)
  }
  if (server.config.url === undefined) {
    throw new ConfigError(`"${name}" is a program, which has no login. Give it its key under env.`, server)
  }
  const url = endpoint(server.config.url)
  return { server, url, store: new LoginStore(ctx.preset.home, url) }
}

/** What the server's 401 says of where to log in and for which scopes. Some refuse only a call, and so say nothing. */
async function challengeOf(server: Server, cwd: string): Promise<ReturnType<typeof extractWWWAuthenticateParams>> {
  let challenge = {}
  const authFor = () => ({
    token: async () => undefined,
    async onUnauthorized({ response }: { response: Response }) {
      challenge = extractWWWAuthenticateParams(response)
      throw new Error('it needs a login')
    },
  })
  const connection = new Connection(server, { cwd, keyVariables: () => [], authFor }, () => {})
  // Any other fault shows again, with its cause, when the login is tried.
  await connection.open().catch(() => {})
  await connection.close()
  return challenge
}

/** A login that is kept in memory. The client is registered afresh, since the callback's port is part of that. */
function newLogin({ config: { oauth = {} } }: Server, callback: Callback, show: LoginOptions['show']) {
  const { clientId, clientSecret, clientMetadataUrl } = oauth
  const secret = clientSecret && { client_secret: expand(clientSecret) }
  let login: Login = {
    redirectUrl: callback.url,
    ...(clientId && { client: { client_id: expand(clientId), ...secret } }),
  }
  let discovery: OAuthDiscoveryState | undefined
  const write = (next: Login) => {
    login = next
  }
  const provider: OAuthClientProvider = {
    ...oauthProvider({ read: () => login, write }, callback.url, (url) => {
      // The server chooses this address, and the system would open any kind.
      if (!/^https?:$/.test(url.protocol)) throw new Error('its consent page is not an http or https address')
      show(url)
    }),
    ...(clientMetadataUrl && { clientMetadataUrl }),
    state: () => callback.state,
    discoveryState: () => discovery,
    saveDiscoveryState(state) {
      discovery = state
    },
  }
  return { provider, result: () => login }
}
