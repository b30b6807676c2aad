import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { test } from 'node:test'
import { callTool, tempWorkspace } from '@tackle/testkit'
import { defer } from '../../testkit/src/scope.ts'
import { openAssistant, until } from './rig.ts'

const lacking = (program) => !process.env.CI && spawnSync(program, ['--help']).error && `${program} is not installed`

async function freeAddress() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return `127.0.0.1:${port}`
}

async function startServer(t, program, args, probe) {
  const child = spawn(program, args, { stdio: 'ignore' })
  const closed = once(child, 'close')
  defer(t, () => child.kill('SIGKILL') && closed)
  await until(() => fetch(probe).catch(() => undefined))
}

test('ntfy takes a long text as messages, and a file as an attachment', { skip: lacking('ntfy') }, async (t) => {
  const workspace = tempWorkspace(t, { '报告.txt': 'hello' })
  const address = await freeAddress()
  const base = `http://${address}`
  const args = [
    'serve',
    '--listen-http',
    address,
    '--base-url',
    base,
    '--attachment-cache-dir',
    workspace.path('cache'),
  ]
  await startServer(t, 'ntfy', args, `${base}/v1/health`)
  const agent = await openAssistant(t, { phone: { type: 'ntfy', url: `${base}/disk` } }, { workspace })
  const text = `${'a'.repeat(4096)}${'盘'.repeat(1500)}`
  await callTool(agent, 'message', { text, files: ['报告.txt'] })

  const lines = (await (await fetch(`${base}/disk/json?poll=1`)).text()).trim().split('\n')
  const messages = lines.map((line) => JSON.parse(line))
  const { attachment } = messages.pop()
  assert.equal(messages.map(({ message }) => message).join(''), text)
  assert.deepEqual([attachment.name, await (await fetch(attachment.url)).text()], ['报告.txt', 'hello'])
})

test('an email arrives whole, and its text adds no header', { skip: lacking('mailpit') }, async (t) => {
  const workspace = tempWorkspace(t, { '报告.txt': 'hello' })
  const [web, smtp] = [await freeAddress(), await freeAddress()]
  const args = [
    '-l',
    web,
    '-s',
    smtp,
    '-d',
    workspace.path('mail.db'),
    '--disable-version-check',
    '--smtp-disable-rdns',
  ]
  await startServer(
    t,
    'mailpit',
    [...args, '--smtp-auth-accept-any', '--smtp-auth-allow-insecure'],
    `http://${web}/readyz`,
  )
  const mail = {
    type: 'email',
    url: `smtp://${smtp}`,
    password: 'pw',
    from: 'tackle@example.com',
    to: 'ops@example.com',
  }
  const agent = await openAssistant(t, { mail }, { workspace })
  await callTool(agent, 'message', { text: '磁盘 91%\r\nBcc: other@example.com\r\n\r\n.\r\nend', files: ['报告.txt'] })

  const message = await (await fetch(`http://${web}/api/v1/message/latest`)).json()
  assert.deepEqual([message.Subject, message.To[0].Address, message.Bcc], ['磁盘 91%', 'ops@example.com', []])
  assert.match(message.Text, /Bcc: other@example\.com\s+\.\s+end/)
  assert.equal(message.Attachments[0].FileName, '报告.txt')
})
