// Runs the packed product on the Windows builds of Node and PowerShell 7, under Wine. `.ci/run` installs those.

import assert from 'node:assert/strict'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { startModelServer, tempWorkspace } from '@tackle/testkit'

const root = fileURLToPath(new URL('..', import.meta.url))
const builds = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tackle-ci', 'windows')
const skip = !existsSync(builds) && !process.env.CI && 'needs Wine and the Windows builds, which .ci/run installs'
const GBK_LINES = Buffer.from('c8cbd6d0c2c0b2bc0d0ac2edd6d0b3e0cdc30d0a', 'hex')
// Wine's own powershell.exe is a stub.
const PRESET = `extends: standard
plugins:
  - { id: tool-bash, config: { shell: pwsh } }
  - { id: approval, config: { deny: { paths: ['app\\(admin)'] } } }
`

const onWindows = (path) => `Z:${path.replaceAll('/', '\\')}`
const call = (name, args) => ({ calls: [{ name, args }] })
const bash = (command, more = {}) => call('bash', { command, ...more })

describe('on Windows', { skip }, () => {
  const machine = mkdtempSync(join(tmpdir(), 'tackle-wine-'))
  const env = {
    PATH: process.env.PATH,
    HOME: machine,
    LC_ALL: 'C.UTF-8',
    WINEPREFIX: join(machine, 'prefix'),
    WINEDEBUG: '-all',
    WINEPATH: [builds, join(builds, 'powershell')].map(onWindows).join(';'),
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  }

  before(() => {
    const npm = (args, cwd) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: 'pipe' })
    const tarball = npm(['pack', '--pack-destination', machine], root).trim().split('\n').at(-1)
    writeFileSync(join(machine, 'package.json'), '{}')
    npm(['install', '--os=win32', '--cpu=x64', '--ignore-scripts', `./${tarball}`], machine)
    // Without these overrides, Wine offers to download Mono and Gecko.
    execFileSync('wineboot', ['-i'], { env: { ...env, WINEDLLOVERRIDES: 'mscoree,mshtml=' }, stdio: 'ignore' })
    execFileSync('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' })
  })

  after(() => {
    // It ends the processes of this prefix alone.
    for (const flag of ['-k', '-w']) spawnSync('wineserver', [flag], { env, stdio: 'ignore' })
    rmSync(machine, { recursive: true, force: true })
  })

  function open(t, files = {}) {
    const workspace = tempWorkspace(t, { '../windows.yml': PRESET, ...files })

    /** Node for Windows fails on a Unix pipe as its stdio, so it gets a file. */
    function start(args) {
      const log = join(mkdtempSync(join(machine, 'run-')), 'output')
      const descriptor = openSync(log, 'a')
      const program = onWindows(join(machine, 'node_modules/tackle/dist/tackle.cjs'))
      const child = spawn('wine', [join(builds, 'node.exe'), program, ...args], {
        cwd: workspace.cwd,
        env: { ...env, TACKLE_HOME: onWindows(workspace.home) },
        stdio: ['ignore', descriptor, descriptor],
      })
      closeSync(descriptor)
      return { child, output: () => readFileSync(log, 'utf8') }
    }

    async function tackle(...args) {
      const { child, output } = start(args)
      assert.equal((await once(child, 'exit'))[0], 0, output())
      return output()
    }

    /** Has a scripted model take the steps, and gives the results of all calls in the session. */
    async function play(steps, ...flags) {
      const { url, requests } = await startModelServer(t, [...steps, { text: 'Done.' }])
      const model = ['--model', 'openai-compatible/scripted', '--base-url', url]
      await tackle('run', '--yes', '--preset', '..\\windows.yml', ...model, ...flags, 'Go on.')
      const { messages } = requests.at(-1).body
      return messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
    }

    return { ...workspace, start, tackle, play }
  }

  test('an edit keeps GBK and CRLF, a resumed session remembers it, and undo takes it back', async (t) => {
    const { play, tackle, read, cwd } = open(t, { '文档/诗.txt': GBK_LINES })
    const [shown] = await play([
      call('read_file', { path: `/z${cwd}/文档/诗.txt` }),
      call('edit_file', { path: '文档\\诗.txt', old_string: '吕布', new_string: '吕' }),
    ])
    assert.match(shown, /人中吕布/)
    assert.equal(read('文档/诗.txt').toString('hex'), GBK_LINES.toString('hex').replace('b2bc', ''))
    assert.match(await tackle('undo'), /诗\.txt/)
    assert.deepEqual(read('文档/诗.txt'), GBK_LINES)
    assert.equal((await play([], '--continue'))[0], shown)
  })

  test('new scripts are written as Windows reads them', async (t) => {
    const { play, read } = open(t)
    await play([
      call('write_file', { path: 'a.bat', content: '@echo off\necho 1\n' }),
      call('write_file', { path: 'a.ps1', content: "'你好'\n" }),
    ])
    assert.equal(String(read('a.bat')), '@echo off\r\necho 1\r\n')
    assert.match(String(read('a.ps1')), /^\ufeff'你好'/)
  })

  test('searches take backslashes, and find GBK text', async (t) => {
    const { play, cwd } = open(t, { 'docs/a.txt': GBK_LINES })
    const globs = ['**\\*.txt', 'docs\\*.txt', `${onWindows(cwd)}\\docs\\*.txt`, `/z${cwd}/docs/*.txt`]
    const results = await play([
      ...globs.map((pattern) => call('glob_files', { pattern })),
      ...globs.slice(0, 3).map((glob) => call('grep', { pattern: '赤兔', glob })),
    ])
    for (const result of results) assert.match(result, /docs\/a\.txt/)
  })

  test('rules hold in any letter case, with either slash', async (t) => {
    const { play } = open(t, { 'app/(admin)/key.txt': 'hidden' })
    const results = await play([
      call('read_file', { path: 'APP/(Admin)\\key.txt' }),
      bash("cat 'app\\(admin)\\key.txt'"),
    ])
    for (const result of results) assert.match(result, /The deny rule/)
  })

  test('PowerShell persists, decodes GBK, outlives a timeout and runs a job', async (t) => {
    const print = `process.stdout.write(Buffer.from('${GBK_LINES.toString('hex')}', 'hex')); console.log('好')`
    const { play } = open(t, { 'sub/print.js': print })
    const [, kept, direct, captured, slow, restarted, , job] = await play([
      bash("cd sub; $plain = '吕布'; $env:HERO = 'kept'"),
      bash('"$plain $(Split-Path -Leaf $PWD)"'),
      bash('node print.js'),
      bash('node print.js 2>&1 | Select-Object -Last 3'),
      bash('Start-Sleep 600', { timeout_ms: 1000 }),
      bash('"$env:HERO $(Split-Path -Leaf $PWD)"'),
      bash('"job $env:HERO"; exit 3', { background: true }),
      call('process', { action: 'wait', id: 1 }),
    ])
    assert.match(kept, /^吕布 sub/)
    for (const output of [direct, captured]) assert.match(output, /^人中吕布\n马中赤兔\n好/)
    assert.match(slow, /timed out/)
    assert.match(restarted, /^kept sub/)
    assert.match(job, /^job kept\n.*exit code 3/)
  })

  test('a scaffolded plugin loads and runs', async (t) => {
    const { tackle } = open(t, { 'a.txt': '' })
    await tackle('new', 'tool', 'disk-usage')
    assert.match(await tackle('call', 'disk_usage', '--preset', 'disk-usage\\preset.yml'), /\d+ files/)
  })

  test('the web server gives its page, and its API to the holder of the token', async (t) => {
    const { child, output } = open(t).start(['web', '--port', '0', '--no-open'])
    t.after(() => child.kill())
    const address = /(http:\S+)\/#token=(\S+)/
    while (!address.test(output())) {
      assert.equal(child.exitCode, null, output())
      await sleep(50)
    }
    const [, url, token] = address.exec(output())
    assert.match(await (await fetch(url)).text(), /<script/)
    const statusWith = async (headers) => (await fetch(`${url}/api/sessions`, { headers })).status
    assert.deepEqual([await statusWith({ authorization: `Bearer ${token}` }), await statusWith({})], [200, 401])
  })
})
