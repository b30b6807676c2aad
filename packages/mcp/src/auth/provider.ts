import type { OAuthClientProvider } from '@modelcontextprotocol/client'
import { IDENTITY } from '../identity.ts'
import type { Server } from '../settle.ts'
import { howToLogIn } from './advice.ts'
import type { Keeper, Login } from './store.ts'

/** What the SDK needs for OAuth, over a login that is kept somewhere. `authorize` gets the address of the consent page. */
export function oauthProvider(keeper: Keeper, redirectUrl: string, authorize: (url: URL) => void): OAuthClientProvider {
  const update = (change: Partial<Login>) => keeper.write({ redirectUrl, ...keeper.read(), ...change })
  let verifier = ''
  let askedScope: string | undefined
  return {
    redirectUrl,
    clientMetadata: {
      client_name: IDENTITY.name,
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
    },
    sdkLogger: {},
    // Read each time, since another process may have refreshed the tokens.
    clientInformation: () => keeper.read()?.client,
    tokens: () => keeper.read()?.tokens,
    saveClientInformation: (client) => update({ client }),
    saveTokens(tokens) {
      // A reply that names no scope grants what was asked for. A later login adds to that, so it has to be known.
      const scope = tokens.scope ?? askedScope ?? keeper.read()?.tokens?.scope
      update({ tokens: { ...tokens, ...(scope && { scope }) } })
    },
    invalidateCredentials(what) {
      if (what === 'all' || what === 'client') update({ client: undefined })
      if (what === 'all' || what === 'tokens') update({ tokens: undefined })
    },
    saveCodeVerifier(value) {
      verifier = value
    },
    codeVerifier: () => verifier,
    redirectToAuthorization(url) {
      authorize(url)
      // Only now: a saved login throws above, and has not been granted what it would have asked for.
      askedScope = url.searchParams.get('scope') ?? undefined
    },
  }
}

/** Uses and refreshes a stored login, if there is one. It never opens a browser: that is for `tackle mcp login`. */
export function savedLogin(
  store: Keeper,
  server: Server,
  keepSecret: (secret: string) => void,
): OAuthClientProvider | undefined {
  const kept = new Set<string>()
  function hideSecrets(login: Login | undefined): Login | undefined {
    for (const secret of [login?.tokens?.access_token, login?.tokens?.refresh_token, login?.client?.client_secret]) {
      if (!secret || kept.has(secret)) continue
      kept.add(secret)
      keepSecret(secret)
    }
    return login
  }

  const keeper: Keeper = { read: () => hideSecrets(store.read()), write: (login) => store.write(login) }
  const first = keeper.read()
  if (!first?.tokens) return undefined
  return oauthProvider(keeper, first.redirectUrl, (url) => {
    const login = keeper.read()
    if (login) keeper.write({ ...login, wantedScope: url.searchParams.get('scope') ?? undefined })
    const limit = server.config.oauth?.scope ? ' A login gets only the scopes under its "oauth".' : ''
    throw new Error(`its login has run out, or does not cover this.${limit} ${howToLogIn(server.name)}`)
  })
}
