import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { PassThrough } from 'node:stream'
import { text } from 'node:stream/consumers'
import { callTool, smoke, testAgent } from '@tackle/testkit'
import * as plugin from './src/index.ts'
import { serve } from './src/server/index.ts'

const everything = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-everything/dist/index.js')

await smoke(async (t) => {
  const servers = { demo: { command: process.execPath, args: [everything, 'stdio'] } }
  const agent = await testAgent(t, { plugin, config: { servers } })
  console.log(`client: ${agent.wireSchemas().length} tools from the reference server`)
  console.log(`client: ${(await callTool(agent, 'demo__get-sum', { a: 2, b: 3 })).text}`)

  const params = { name: 'demo__echo', arguments: { message: 'through both' } }
  const input = new PassThrough().end(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`)
  const output = new PassThrough()
  const [reply] = await Promise.all([
    text(output),
    serve(agent, { input, output, signal: new AbortController().signal }),
  ])
  console.log(`server: ${reply.trim()}`)
  assert.match(reply, /Echo: through both/)
})
