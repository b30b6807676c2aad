// The client that the conformance suite runs: tackle as it is built, with a stand-in for the person at the browser.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

const MAX_LOGINS = 3
const DIST = new URL('../../../../dist/', import.meta.url)

const scenario = process.env.MCP_CONFORMANCE_SCENARIO
if (!process.env.SCENARIOS.split(' ').includes(scenario)) process.exit(0)
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}')
const { openAgent } = await import(new URL('index.js', DIST))

const home = mkdtempSync(join(tmpdir(), 'tackle-conformance-'))
const preset = join(home, 'preset.yml')
const oauth = {
  clientId: context.client_id,
  clientSecret: context.client_secret,
  clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
}
const config = { servers: { s: { url: process.argv.at(-1), oauth, startTimeoutMs: 900_000 } } }
writeFileSync(preset, JSON.stringify({ plugins: [{ id: 'mcp', name: '@tackle/mcp', config }] }))

let logins = 0
while ((await useTools()).includes('tackle mcp login') && logins++ < MAX_LOGINS && (await logIn())) {}
rmSync(home, { recursive: true })

/** Calls the tools, and gives all that tackle said. */
async function useTools() {
  const said = []
  const answer = () => ({ choice: 'once' })
  const agent = await openAgent({
    preset,
    home,
    cwd: home,
    throwaway: true,
    answer,
    onWarning: (text) => said.push(text),
  })
  const tools = agent.permittedTools()
  const calls =
    context.toolCalls?.map((call) => [`s__${call.name}`, call.arguments]) ??
    tools.map((tool) => [tool.name, argumentsFor(tool, tools)])
  for (const [name, args] of calls) said.push((await agent.call(name, args)).content[0].text)
  await agent.close()
  console.log(said.join('\n'))
  return said.join()
}

function argumentsFor({ name, parameters }, tools) {
  if (name.endsWith('json_schema_echo')) return { schema: tools.find((tool) => tool.name !== name).inputSchema() }
  const samples = { string: 'a', boolean: true }
  return Object.fromEntries(
    (parameters.required ?? []).map((key) => [key, samples[parameters.properties[key].type] ?? 1]),
  )
}

async function logIn() {
  const args = [fileURLToPath(new URL('tackle.cjs', DIST)), 'mcp', 'login', 's', '--no-open', '--preset', preset]
  const child = spawn(process.execPath, args, { cwd: home, env: { ...process.env, TACKLE_HOME: home } })
  const exited = once(child, 'exit')
  for await (const line of createInterface({ input: child.stderr })) {
    console.log(line)
    // The suite's consent page agrees at once, and sends the browser back to tackle.
    if (line.startsWith('http')) await fetch(line)
  }
  return (await exited)[0] === 0
}
