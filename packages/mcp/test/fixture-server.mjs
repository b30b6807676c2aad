// A server that misbehaves on request. Its arguments name the ways.

import { spawn } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const is = (mode) => process.argv.includes(mode)
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))
const tool = (name, schema = {}, more = {}) => ({ name, inputSchema: { type: 'object', ...schema }, ...more })

const pids = [process.pid]
if (is('stubborn')) {
  const stay = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)"
  pids.push(spawn(process.execPath, ['-e', stay], { stdio: 'ignore' }).pid)
  process.on('SIGTERM', () => {})
  setInterval(() => {}, 1000)
}
writeFileSync('pids.json', JSON.stringify(pids))
console.log('A banner, where only messages belong')

const tree = { type: 'object', properties: { child: { $ref: '#' }, n: { type: 'number' } } }
const PAGES = [
  ['pid', 'crash', 'wait', 'refuse', 'odd.name'].map((name) => tool(name)),
  [tool('mirror', { additionalProperties: true }, { outputSchema: tree })],
]
if (is('bad-tools')) {
  PAGES[1].unshift(
    tool('not_object', { type: 'string' }),
    tool('bad_type', { properties: { a: { type: 'banana' } } }),
    tool('bad_ref', { properties: { a: { $ref: '#/nowhere' } } }),
    tool('bad_pattern', { properties: { a: { type: 'string', pattern: '(' } } }),
    tool('pid'),
    null,
  )
}

if (is('many')) {
  const schema = { properties: { id: { type: 'integer' } }, required: ['id'] }
  const about = (n) => ({ description: `Reads the ledger number ${n}. ${'More words. '.repeat(10)}` })
  PAGES[1].push(...Array.from({ length: 300 }, (_, n) => tool(`ledger_${n}`, schema, about(n))))
  PAGES[1].push(tool('refund_order', schema, { description: '给订单退款' }))
}
if (is('slow-patterns')) {
  const slow = '^(a+)+$'
  const properties = { text: { type: 'string', pattern: slow }, link: { type: 'string', format: 'url' } }
  const schema = { type: 'object', properties, patternProperties: { [slow]: {} } }
  PAGES[1] = [tool('mirror', schema, { outputSchema: schema })]
}
if (is('changing')) PAGES[1].push(tool('switch'))

function call(id, { name, arguments: args, _meta }) {
  const text = (value) => [{ type: 'text', text: String(value) }]
  if (name === 'switch') {
    PAGES[1].splice(-1, 1, tool('fresh'))
    send({ method: 'notifications/tools/list_changed' })
  }
  if (name === 'crash') process.stderr.write('out of cheese\n', () => process.exit(3))
  else if (name === 'wait') send({ method: 'notifications/progress', params: { ..._meta, progress: 1 } })
  else if (name === 'refuse') send({ id, result: { content: text('no such channel'), isError: true } })
  else if (name === 'mirror') send({ id, result: { content: [], structuredContent: args } })
  else send({ id, result: { content: text(name === 'pid' ? process.pid : name) } })
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  if (is('mute')) continue
  // As some older servers do.
  if (method === 'server/discover') process.exit(1)
  if (method === 'initialize') {
    const serverInfo = { name: 'fixture', version: '1' }
    send({
      id,
      result: {
        protocolVersion: params.protocolVersion,
        capabilities: { tools: {} },
        serverInfo,
        instructions: 'Look first.',
      },
    })
  } else if (method === 'tools/list') {
    send({ id, result: params?.cursor ? { tools: PAGES[1] } : { tools: PAGES[0], nextCursor: 'more' } })
  } else if (method === 'tools/call') call(id, params)
  else if (method === 'notifications/cancelled') writeFileSync('cancelled', '')
}
