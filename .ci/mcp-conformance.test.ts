// The official MCP conformance suite, against the built client and the server's handlers. `.ci/run` installs it.

import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { tempWorkspace } from '@tackle/testkit'
import { serveOverHttp } from '../packages/mcp/test/conformance/server.ts'

const INSTALLED = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tackle-ci', 'mcp-conformance')
const NODE = join(INSTALLED, 'node/bin/node')
const SUITE = join(INSTALLED, 'node_modules/@modelcontextprotocol/conformance/dist/index.js')
const CLIENT = fileURLToPath(new URL('../packages/mcp/test/conformance/client.mjs', import.meta.url))

const words = (text: string) => text.trim().split(/\s+/)
const auth = (text: string) => words(text).map((name) => `auth/${name}`)

const CLIENT_2026 = [
  ...words(`tools_call request-metadata http-standard-headers http-custom-headers http-invalid-tool-headers
    json-schema-ref-no-deref json-schema-2020-12-preservation`),
  ...auth(`metadata-default metadata-var1 metadata-var2 metadata-var3 basic-cimd pre-registration
    scope-from-www-authenticate scope-from-scopes-supported scope-omitted-when-undefined scope-step-up
    scope-retry-limit token-endpoint-auth-basic token-endpoint-auth-post token-endpoint-auth-none
    resource-mismatch offline-access-scope offline-access-not-supported authorization-server-migration
    iss-supported iss-not-advertised iss-supported-missing iss-wrong-issuer iss-unexpected iss-normalized
    metadata-issuer-mismatch`),
]
/** Those that only the earlier revisions have, and one call and one login over their handshake. */
const CLIENT_EARLIER = [
  ...words('initialize tools_call sse-retry'),
  ...auth('metadata-default 2025-03-26-oauth-metadata-backcompat 2025-03-26-oauth-endpoint-fallback'),
]
const SERVER_BOTH = words(`tools-list tools-call-simple-text tools-call-image tools-call-error
  tools-call-with-progress json-schema-2020-12 server-sse-multiple-streams`)
const SERVER = {
  '2025-11-25': [...SERVER_BOTH, 'server-initialize', 'ping'],
  '2026-07-28': [...SERVER_BOTH, 'server-stateless', 'caching', 'http-header-validation'],
}

/** Checks that cannot be judged here. */
const UNJUDGED = [
  // It allows milliseconds, which a loaded machine cannot keep to.
  /^client-sse-retry-timing$/,
  // These need what the server does not offer: elicitation, sampling, logging, prompts or resources.
  /^sep-2575-(server-rejects-undeclared-capability|missing-capability-http-400)$/,
  /^sep-2575-(http-server-no-independent-requests-on-stream|server-no-log-without-loglevel)$/,
  /^sep-2549-(prompts|resources|resources-templates)-list-caching-hints$/,
]

/** Runs the suite, whose exit code also counts the scenarios that do not apply, and requires these to pass. */
async function requirePassing(t, args: string[], scenarios: string[]) {
  const { cwd } = tempWorkspace(t)
  const options = { cwd, env: { ...process.env, SCENARIOS: scenarios.join(' ') }, maxBuffer: Infinity }
  const output = await new Promise<string>((resolve) =>
    execFile(NODE, [SUITE, ...args, '--timeout', '900000', '-o', cwd], options, (error) => resolve(`${error}`)),
  )
  const files = readdirSync(cwd, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('checks.json'))
  const failures = scenarios.flatMap((scenario) => {
    const file = files.find((name) => new RegExp(`^(server-)?${scenario}-\\d{4}-\\d\\d-\\d\\dT`).test(name))
    assert.ok(file, `${scenario} did not run: ${output.slice(0, 2000)}`)
    const checks = JSON.parse(readFileSync(join(cwd, file), 'utf8'))
    assert.ok(checks.length > 0, `${scenario} checked nothing`)
    return checks
      .filter(({ id, status }) => status === 'FAILURE' && !UNJUDGED.some((pattern) => pattern.test(id)))
      .map(({ id, errorMessage }) => `${scenario}, ${id}: ${errorMessage}`)
  })
  assert.equal(failures.join('\n'), '')
}

describe('the MCP conformance suite', { concurrency: 2 }, () => {
  const client = ['client', '--command', `"${process.execPath}" "${CLIENT}"`]
  test(`as a client of 2026-07-28: ${CLIENT_2026.length} scenarios`, (t) =>
    requirePassing(t, [...client, '--requirements', '2026-07-28'], CLIENT_2026))

  for (const [revision, scenarios] of Object.entries(SERVER)) {
    test(`as a server of ${revision}: ${scenarios.length} scenarios`, async (t) =>
      requirePassing(t, ['server', '--url', await serveOverHttp(t), '--requirements', revision], scenarios))
  }
  for (const scenario of CLIENT_EARLIER) {
    test(`as a client of an earlier revision: ${scenario}`, (t) =>
      requirePassing(t, [...client, '--scenario', scenario], [scenario]))
  }
})
