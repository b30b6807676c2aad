import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { configured } from '../../host/test/configured.ts'
import { events, json, wireServer } from '../../http/test/wire-server.ts'
import { chunk } from '../../model-openai/test/chat.ts'
import { modelFlags, tackle } from './command.ts'

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
)
const SCHEMA = JSON.stringify({ type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] })

async function run(t, steps, flags, { files = {}, prompt = 'go', input = undefined } = {}) {
  const workspace = tempWorkspace(t, files)
  const server = await startModelServer(t, steps)
  const result = await tackle(workspace, ['run', prompt, ...modelFlags(server), ...flags], { input })
  return { ...result, workspace, sent: server.requests.map(({ body }) => JSON.stringify(body.messages)) }
}

test('--output-schema asks again with the reason, and prints only the JSON, digit for digit', async (t) => {
  const steps = [{ text: '{"id":"7"}' }, { text: 'Here:\n```json\n{"id": 12345678901234567890}\n```' }]
  const { code, stdout, sent } = await run(t, steps, ['--output-schema', 's.json'], {
    files: { 's.json': `\uFEFF${SCHEMA}` },
  })
  assert.deepEqual([code, stdout], [0, '{"id": 12345678901234567890}\n'])
  assert.match(sent[0], /fits this JSON Schema/)
  assert.match(sent[1], /\/id must be integer/)
})

test('an answer that never fits is exit 1 with nothing on stdout, and a bad schema is exit 2', async (t) => {
  const flags = ['--output-schema', 's.json']
  const never = await run(t, Array(9).fill({ text: 'Seven.' }), flags, { files: { 's.json': SCHEMA } })
  assert.deepEqual([never.code, never.stdout, never.sent.length], [1, '', 4])
  const bad = await run(t, [], flags, { files: { 's.json': '{"type":"strng"}' } })
  assert.deepEqual([bad.code, bad.sent], [2, []])
  assert.match(bad.stderr, /s\.json: it is not a JSON Schema/)
})

test('an answer that does not fit is exit 1 even when a plugin has used up the times to go on', async (t) => {
  const files = {
    's.json': SCHEMA,
    'more.mjs': "export const apply = (ctx) => void ctx.on('turn/ending', () => 'More.')",
    'p.yml': 'extends: minimal\nplugins: [{ id: more, name: ./more.mjs }]',
  }
  const steps = [...Array(8).fill({ text: '{"id":7}' }), { text: 'Seven.' }]
  const { code, stdout, stderr } = await run(t, steps, ['--output-schema', 's.json', '--preset', './p.yml'], { files })
  assert.deepEqual([code, stdout], [1, ''], stderr)
  assert.match(stderr, /does not fit --output-schema: it is not JSON/)
})

test('--strict fails a run whose call was not approved', async (t) => {
  const steps = [{ calls: [{ name: 'bash', args: { command: 'touch made' } }] }, { text: 'I could not.' }]
  const { code, stderr, workspace } = await run(t, steps, ['--strict'])
  assert.deepEqual([code, existsSync(workspace.path('made'))], [1, false])
  assert.match(stderr, /--strict: a call of bash/)
})

test('--timeout ends a run with exit 1, and its session goes on', async (t) => {
  const { workspace } = await run(t, [{ text: 'ok' }], [])
  const resume = (server, ...flags) => tackle(workspace, ['run', 'again', '-c', ...modelFlags(server), ...flags])
  const { code, stderr } = await resume(await wireServer(t, () => {}), '--timeout', '1.5')
  assert.equal(code, 1)
  assert.match(stderr, /time limit of 1\.5 s/)
  assert.equal((await resume(await startModelServer(t, [{ text: 'ok' }]))).stdout, 'ok\n')
})

test('a run shows its cost, and --max-cost needs a price', async (t) => {
  const server = await wireServer(t, events(chunk({ content: 'ok' }, 'stop'), { usage: { prompt_tokens: 5000 } }))
  const args = ['run', 'go', ...modelFlags(server), '--max-cost', '1']
  assert.equal((await tackle(tempWorkspace(t), args)).code, 2)
  const models = { scripted: { price: { input: 2, output: 8 } } }
  const { stderr } = await tackle(configured(t, { providers: { 'openai-compatible': { models } } }), args)
  assert.match(stderr, /5000 tokens in \(0 cached\), 0 out, \$0\.0100/)
})

test('files are attached in any encoding, and so is a piped image', async (t) => {
  const files = { 'dot.png': PNG, 'gbk.txt': Buffer.from('b4edcef3a3bad5d2b2bbb5bdcec4bcfe', 'hex') }
  const { sent } = await run(t, [{ text: 'ok' }], ['--file', 'dot.png', '--file', 'gbk.txt'], { files, input: PNG })
  assert.equal(sent[0].split('data:image/png').length - 1, 2)
  assert.match(sent[0], /<file path=\\"gbk\.txt\\">\\n错误：找不到文件/)
})

test('a PDF and a Word file are attached as their text, and a locked one is a usage error', async (t) => {
  const fixture = (name) => [name, readFileSync(new URL(`../../tool-fs/test/fixtures/${name}`, import.meta.url))]
  const files = Object.fromEntries(['terms.pdf', 'plan.docx', 'locked.pdf'].map(fixture))
  const { sent } = await run(t, [{ text: 'ok' }], ['--file', 'terms.pdf', '--file', 'plan.docx'], { files })
  assert.match(sent[0], /terms\.pdf.*Page 2 of 3 ---\\n三月交货.*plan\.docx.*# 交货计划/)
  const locked = await run(t, [], ['--file', 'locked.pdf'], { files })
  assert.deepEqual([locked.code, locked.sent], [2, []])
  assert.match(locked.stderr, /--file locked\.pdf: .*locked with a password/)
})

test('a slash command gets its own line, and the model the attachment', async (t) => {
  const files = {
    'dot.png': PNG,
    'my.yml': 'plugins: [{ name: ./review.mjs }]',
    'review.mjs': `export const inject = ['commands']
      const run = (_agent, argument) => ({ prompt: 'Review [' + argument + '] well.' })
      export const apply = (ctx) => void ctx.commands.register({ name: 'review', description: 'Review.', run })`,
  }
  const { sent } = await run(t, [{ text: 'ok' }], ['--file', 'dot.png', '--preset', 'my.yml'], {
    files,
    prompt: '/review this',
  })
  assert.match(sent[0], /data:image\/png/)
  assert.match(sent[0], /Review \[this\] well/)
})

test('other binary input and a missing file are usage errors', async (t) => {
  const piped = await run(t, [], [], { input: Buffer.alloc(64) })
  const missing = await run(t, [], ['--file', 'absent.txt'])
  assert.deepEqual([piped.code, piped.sent, missing.code], [2, [], 2])
  assert.match(piped.stderr + missing.stderr, /piped input is a binary.*--file absent\.txt: there is no such file/s)
})

test('tackle models lists what a server says beside the table, and asks it once', async (t) => {
  const pricing = { prompt: '0.0000003', completion: '0.0000012' }
  const { url, lookups } = await wireServer(t, [], json({ data: [{ id: 'big', context_length: 65_536, pricing }] }))
  const workspace = configured(t, { providers: { work: { baseUrl: url } } })
  const { stdout } = await tackle(workspace, ['models'])
  assert.match(stdout, /work\/big +65,536 +unknown +unknown +unknown +0\.3 +1\.2\n/)
  assert.match(stdout, /deepseek\/deepseek-flash +1,000,000 .*not set up/)
  const rows = JSON.parse((await tackle(workspace, ['models', 'list', 'work', '--json'])).stdout)
  assert.deepEqual(rows, [
    { model: 'work/big', contextWindow: 65_536, price: { input: 0.3, output: 1.2 }, setUp: true },
  ])
  assert.equal(lookups.length, 1)
})
