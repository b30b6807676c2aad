import assert from 'node:assert/strict'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { TLSSocket } from 'node:tls'
import { tempWorkspace } from '@tackle/testkit'
import { json, refusal, wireServer } from '../../http/test/wire-server.ts'
import { message, text } from '../../model-anthropic/test/messages.ts'
import { say } from '../../model-openai/test/chat.ts'
import { BIN, cleanEnv, tackle } from './command.ts'

const KEY = 'sk-test-0123456789abcdef'
const hasScript = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0
const hasOpenssl = spawnSync('openssl', ['version']).status === 0
const needsTerminal = { skip: !hasScript && !process.env.CI && 'util-linux "script" is not installed' }
const needsTls = { skip: needsTerminal.skip || (!hasOpenssl && !process.env.CI && 'openssl is not installed') }

const configFile = ({ home }) => join(home, 'config.yml')
const configOf = (workspace) => readFileSync(configFile(workspace), 'utf8')

function provider(t, reply = say('OK')) {
  const list = json({ data: [{ id: 'small' }, { id: 'large' }] })
  return wireServer(t, reply, list)
}

/** A provider that is its own proxy, and answers for `hosts` over TLS. Gives the variables that lead to it. */
async function providerAt(t, hosts) {
  const { server, origin, requests } = await provider(t)
  const { cwd, path } = tempWorkspace(t)
  const names = `subjectAltName=${hosts.map((host) => `DNS:${host}`).join(',')}`
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem -addext'
  execFileSync('openssl', [...request.split(' '), names], { cwd, stdio: 'ignore' })
  const tls = { isServer: true, key: readFileSync(path('key.pem')), cert: readFileSync(path('cert.pem')) }
  server.on('connect', (_request, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    server.emit('connection', new TLSSocket(socket, tls))
  })
  return { requests, env: { HTTPS_PROXY: origin, NODE_EXTRA_CA_CERTS: path('cert.pem') } }
}

function configured(t, content) {
  const workspace = tempWorkspace(t)
  mkdirSync(workspace.home)
  writeFileSync(configFile(workspace), content, { mode: 0o644 })
  return workspace
}

/** Points every provider that a search would ask at a server of the test's own. */
function withLocalServers(t, absent, urls = {}) {
  const lines = ['ollama', 'llama.cpp', 'lmstudio', 'vllm'].map(
    (name) => `  ${name}:\n    baseUrl: ${urls[name] ?? absent.url}\n`,
  )
  return configured(t, `providers:\n${lines.join('')}`)
}

/** Runs setup at a terminal, and types each answer when its question has appeared. */
async function atTerminal(t, workspace, flags, answers, env = {}) {
  const command = `'${process.execPath}' '${BIN}' setup ${flags}`
  const child = spawn('script', ['-qec', command, '/dev/null'], { cwd: workspace.cwd, env: cleanEnv(workspace, env) })
  t.after(() => child.kill())
  let screen = ''
  let answered = 0
  child.stdout.setEncoding('utf8').on('data', (output) => {
    screen += output
    if (!answers[0]?.[0].test(screen.slice(answered))) return
    answered = screen.length
    child.stdin.write(answers.shift()[1])
  })
  const [code] = await once(child, 'close')
  return { code, screen }
}

test('piped answers are tested once and saved privately, and the next run needs no flag', async (t) => {
  const { url, requests } = await provider(t)
  const workspace = tempWorkspace(t)
  const { code, stdout, stderr } = await tackle(workspace, ['setup', '--base-url', url], {
    input: `deepseek\n${KEY}\n2\n`,
  })
  assert.equal(code, 0, stderr)
  assert.match(stdout, /1\. +small\n +2\. +large/)
  assert.ok(!(stdout + stderr).includes(KEY))
  assert.deepEqual(
    requests.map(({ path }) => path),
    ['/v1/chat/completions'],
  )
  assert.equal(
    configOf(workspace),
    `version: 1\nmodel: deepseek/large\nproviders:\n  deepseek:\n    baseUrl: ${url}\n    apiKey: ${KEY}\n`,
  )
  assert.deepEqual(
    [configFile(workspace), workspace.home].map((path) => statSync(path).mode & 0o777),
    [0o600, 0o700],
  )

  assert.equal((await tackle(workspace, ['run', '--preset', 'base', 'hi'])).stdout, 'OK\n')
  assert.equal(requests[1].headers.authorization, `Bearer ${KEY}`)
})

test('a model that chats but takes no tools is saved, since it gets them in the prompt', async (t) => {
  const noTools = refusal(400, 'small:latest does not support tools')
  const { url } = await wireServer(t, (response, { body }) => (body?.tools ? noTools : say('OK'))(response))
  const workspace = tempWorkspace(t)
  const { code, stderr } = await tackle(workspace, ['setup', '--model', 'ollama/small', '--base-url', url])
  assert.equal(code, 0, stderr)
  assert.match(configOf(workspace), /^model: ollama\/small$/m)
})

test('the rest of a config keeps its comments, GBK bytes and CRLF line ends', async (t) => {
  const { url } = await provider(t)
  const before =
    '# \xd5\xe2\xca\xc7\xce\xd2\xb5\xc4\xc5\xe4\xd6\xc3\r\nversion: 1\r\nmodel: vllm/old # mine\r\nproviders:\r\n  vllm:\r\n    contextWindow: 9000\r\n'
  const workspace = configured(t, Buffer.from(before, 'latin1'))
  assert.equal((await tackle(workspace, ['setup', '--model', 'vllm/new', '--base-url', url])).code, 0)
  assert.equal(readFileSync(configFile(workspace), 'latin1'), `${before.replace('old', 'new')}    baseUrl: ${url}\r\n`)
  assert.equal(statSync(configFile(workspace)).mode & 0o777, 0o600)
})

test('a config with only a comment keeps it, and a key from the environment is not copied into it', async (t) => {
  const { origin, requests, lookups } = await provider(t, message([text('OK')]))
  const workspace = configured(t, '# Mine.\n')
  const options = { env: { ANTHROPIC_API_KEY: KEY }, input: '\n\n\n' }
  assert.equal((await tackle(workspace, ['setup', '--base-url', origin], options)).code, 0)
  assert.match(configOf(workspace), /^# Mine\.\n.*model: anthropic\/small\n/s)
  assert.ok(!configOf(workspace).includes(KEY))
  assert.deepEqual(
    [...lookups, ...requests].map(({ headers }) => headers['x-api-key']),
    [KEY, KEY],
  )
})

test('a refused key, a wrong answer and input that ends early each save nothing', async (t) => {
  const { url } = await provider(t, refusal(401, `Bad key ${KEY}.`))
  const workspace = tempWorkspace(t)
  for (const [input, code, expected] of [
    [`openai\n${KEY}\n1\n`, 1, /HTTP 401.*Nothing was saved/s],
    [`${KEY}\n`, 2, /not one of the choices/],
    ['openai\n', 2, /input ended at the question "API key/],
  ]) {
    const run = await tackle(workspace, ['setup', '--base-url', url], { input })
    assert.equal(run.code, code)
    assert.match(run.stderr, expected)
    assert.ok(!run.stderr.includes(KEY) && !existsSync(configFile(workspace)))
  }
})

test('a search finds the local server that has models, or says where it looked', async (t) => {
  const absent = await wireServer(t, refusal(404, 'Not a model server.'))
  const workspace = withLocalServers(t, absent, { lmstudio: (await provider(t)).url })
  assert.match((await tackle(workspace, ['setup'], { input: 'local\nlarge\n' })).stdout, /Found lmstudio/)
  assert.match(configOf(workspace), /^model: lmstudio\/large$/m)
  assert.equal(absent.lookups.length, 3)

  const { code, stderr } = await tackle(withLocalServers(t, absent), ['setup'], { input: 'local\n' })
  assert.equal(code, 1)
  assert.match(stderr, /Tried: ollama \(127\.0\.0\.1:\d+\), llama\.cpp/)
})

test('moving openai-compatible to another server does not take the old key along', async (t) => {
  const [old, next] = [await provider(t), await provider(t)]
  const workspace = configured(t, `providers:\n  openai-compatible:\n    baseUrl: ${old.url}\n    apiKey: ${KEY}\n`)
  assert.equal((await tackle(workspace, ['setup', '--model', 'openai-compatible/m', '--base-url', next.url])).code, 0)
  assert.equal(next.requests[0].headers.authorization, undefined)
  assert.ok(!configOf(workspace).includes(KEY))
})

test('at a terminal a wrong answer is asked again, and the key is not shown', needsTerminal, async (t) => {
  const workspace = tempWorkspace(t)
  const { code, screen } = await atTerminal(t, workspace, `--base-url ${(await provider(t)).url}`, [
    [/Provider: /, 'qwenn\r'],
    [/Did you mean "qwen".*Provider: /s, 'qwen\r'],
    [/API key.*: /, `${KEY}\r`],
    [/Model.*: /, '\r'],
  ])
  assert.equal(code, 0, screen)
  assert.ok(screen.includes('qwenn') && !screen.includes(KEY))
  assert.match(configOf(workspace), new RegExp(`model: qwen/small.*apiKey: ${KEY}`, 's'))
})

test("the key's region is asked for, and holds until another is chosen", needsTls, async (t) => {
  const { requests, env } = await providerAt(t, ['api.moonshot.cn', 'api.moonshot.ai'])
  const workspace = tempWorkspace(t)
  for (const [question, answer, host] of [
    [/Region of your key \[cn\]: /, 'global\r', 'api.moonshot.ai'],
    [/Region of your key \[global\]: /, '\r', 'api.moonshot.ai'],
    [/Region of your key \[global\]: /, '1\r', 'api.moonshot.cn'],
  ]) {
    const answers = [
      [question, answer],
      [/API key.*: /, `${KEY}\r`],
    ]
    const { code, screen } = await atTerminal(t, workspace, '--model moonshot/small', answers, env)
    assert.equal(code, 0, screen)
    const { stdout, stderr } = await tackle(workspace, ['run', 'hi'], { env })
    assert.equal(stdout, 'OK\n')
    assert.doesNotMatch(stderr, /warning/)
    const seen = requests.splice(0).map(({ headers }) => [headers.host, headers.authorization])
    assert.deepEqual(seen, Array(2).fill([host, `Bearer ${KEY}`]))
  }
})

test('Ctrl-C at a question exits with 130 and saves nothing', needsTerminal, async (t) => {
  const workspace = tempWorkspace(t)
  const answers = [
    [/Provider: /, '1\r'],
    [/API key.*: /, 'sk-half\x03'],
  ]
  assert.equal((await atTerminal(t, workspace, `--base-url ${(await provider(t)).url}`, answers)).code, 130)
  assert.equal(existsSync(configFile(workspace)), false)
})
