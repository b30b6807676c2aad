import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname } from 'node:path'
import { describe, test } from 'node:test'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import { callsOf, eventually, uniqueSleep } from '../../tool-bash/test/shell.ts'
import { checkSandbox } from '../src/bubblewrap.ts'
import { privateSystemFiles } from '../src/survey.ts'

const available = await checkSandbox()
const skip = !available.ok && !process.env.CI && available.problem

const SHELL = '  - { id: tool-bash, name: "@tackle/tool-bash", config: { jobs: true } }\n'
const presetWith = ({ sandbox = {}, workspace = {} } = {}) =>
  `plugins:\n${SHELL}  - { id: workspace, config: ${JSON.stringify({ confine: true, ...workspace })} }
  - { id: sandbox, name: "@tackle/sandbox", config: ${JSON.stringify(sandbox)} }\n`

/** A sandboxed agent whose preset lies in the workspace, and which has nobody to ask. */
async function open(t, { files = {}, workspace = tempWorkspace(t), preset = presetWith(), ...options } = {}) {
  workspace.write({ 'agent/preset.yml': preset, ...files })
  const agent = await testAgent(t, {
    workspace,
    preset: workspace.path('agent/preset.yml'),
    answer: undefined,
    ...options,
  })
  const calls = callsOf(agent)
  const refuses = async (...commands) => {
    for (const command of commands) assert.notEqual((await calls.run(command)).exitCode, 0, command)
  }
  return { agent, workspace, refuses, ...calls }
}

function withEnv(t, name, value) {
  const before = process.env[name]
  process.env[name] = value
  t.after(() => (process.env[name] = before))
}

function repository(t) {
  const workspace = tempWorkspace(t)
  execFileSync('git', ['init', '-q'], { cwd: workspace.cwd })
  return workspace
}

async function localServer(t) {
  const server = createServer((_request, response) => response.end('reached'))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close())
  return `echo > /dev/tcp/127.0.0.1/${server.address().port}`
}

describe('in the sandbox', { skip }, () => {
  test('commands run unasked, write to the workspace, and see nothing beside it', async (t) => {
    const { run, refuses, workspace } = await open(t, { files: { '../beside.txt': 'private' } })
    assert.equal((await run('echo made > inside.txt; echo said > /dev/stderr')).output, 'said\n')
    assert.equal(workspace.read('inside.txt').toString(), 'made\n')
    await run('touch ../outside.txt')
    assert.ok(!existsSync(workspace.path('../outside.txt')))
    await refuses('cat ../beside.txt', 'test -w /usr', 'test -w /etc', 'test -w /')
    assert.equal((await run('ls -A /run')).output, '')
  })

  test('home and /tmp are private to the session, shared with its jobs, and removed with it', async (t) => {
    const workspace = tempWorkspace(t, { '../user/notes.txt': 'private' })
    withEnv(t, 'HOME', workspace.path('../user'))
    const { run, refuses, pollUntil, agent } = await open(t, { workspace })
    await refuses('cat ~/notes.txt')
    await run('echo one > ~/a; echo two > /tmp/b; exit')
    assert.equal((await pollUntil((await run('cat ~/a /tmp/b', { background: true })).id)).output, 'one\ntwo\n')
    assert.deepEqual(readdirSync(workspace.path('../user')), ['notes.txt'])
    await callsOf(await agent.harness.openSession())
      .run('cat /tmp/b')
      .then(({ exitCode }) => assert.equal(exitCode, 1))

    const source = /(\S*tackle-sandbox-\w+)/.exec((await run('cat /proc/self/mountinfo')).output)[1]
    await agent.close()
    assert.ok(!existsSync(source))
  })

  test('protected files are hidden, under any name and wherever their folder is moved', async (t) => {
    const certificate = '-----BEGIN CERTIFICATE-----\n'
    const files = { '.env': 'SECRET', 'app/id_rsa': 'SECRET', 'vault/a.txt': 'SECRET', '.env.example': 'sample\n' }
    const { run, refuses, workspace } = await open(t, {
      files: { ...files, 'ca.pem': certificate, 'both.pem': `${certificate}-----BEGIN PRIVATE KEY-----SECRET` },
      preset: presetWith({ workspace: { protect: ['vault/**'] } }),
    })
    await refuses('cat .env', 'echo x > .env', 'mv .env plain', 'ln .env plain', 'mv vault open')
    await run('ln -s .env link; mv app moved; exit')
    assert.doesNotMatch((await run('cat link both.pem moved/* vault/*')).output, /SECRET/)
    assert.equal((await run('cat .env.example ca.pem')).output, `sample\n${certificate}`)
    assert.equal(workspace.read('.env').toString(), 'SECRET')
  })

  test('a secret is hidden under a GBK name, and behind a symlink', async (t) => {
    const workspace = tempWorkspace(t, { 'app/envs/live': 'SECRET', 'store/a': 'SECRET' })
    const inGbk = (name) =>
      Buffer.concat([Buffer.from(`${workspace.cwd}/`), Buffer.from(`\xc5\xe4\xd6\xc3${name}`, 'latin1')])
    mkdirSync(inGbk(''))
    writeFileSync(inGbk('/.env'), 'SECRET')
    writeFileSync(inGbk('/a.txt'), 'OPEN')
    symlinkSync('envs/live', workspace.path('app/.env'))
    symlinkSync('../store', workspace.path('app/vault'))
    const { run } = await open(t, { workspace, preset: presetWith({ workspace: { protect: ['vault'] } }) })
    assert.equal((await run('grep -Rhs -e SECRET -e OPEN .')).output, 'OPEN\n')
    await run('rm app/.env; exit')
    assert.doesNotMatch((await run('cat app/envs/live')).output, /SECRET/)
    rmSync(inGbk(''), { recursive: true })
  })

  test('it starts beside thousands of protected files, and their neighbours stay in reach', async (t) => {
    const names = Array.from({ length: 3100 }, (_, i) => `my data/${i}.csv`)
    const files = Object.fromEntries(names.map((name) => [name, 'SECRET']))
    const { run, refuses } = await open(t, {
      files: { ...files, 'my data/notes.txt': 'OPEN', 'vault/a': 'SECRET' },
      preset: presetWith({ workspace: { protect: ['my?data/*.csv', 'vault'] } }),
    })
    const { output } = await run('touch "my data/new" && id -u; grep -rhs -e SECRET -e OPEN .')
    assert.equal(output, `${process.getuid()}\nOPEN\n`)
    await refuses(
      'mv "my data" moved',
      'umount "my data/1.csv"',
      'echo x > "my data/1.csv"',
      'echo >> agent/preset.yml',
    )
  })

  test('git cannot be pointed at another config, and nothing is left of the guard', async (t) => {
    const workspace = repository(t)
    const before = readdirSync(workspace.path('.git'))
    const { refuses, agent } = await open(t, { workspace })
    const other = await agent.harness.openSession()
    await callsOf(other).run('true')
    await refuses('echo ../planted > .git/commondir', 'rm -r .git/tackle-sandbox')
    await other.close()
    await refuses('echo ../planted > .git/commondir', 'rm .git/commondir')
    assert.match(String(execFileSync('git', ['status', '-s'], { cwd: workspace.cwd })), /agent/)
    await agent.close()
    assert.deepEqual(readdirSync(workspace.path('.git')), before)
  })

  test('a sandbox in a subfolder does not cut that off from its project', async (t) => {
    const workspace = repository(t)
    workspace.write({ 'AGENTS.md': 'Use tabs.', '.gitignore': '*.log\n', 'lib/a.log': '', 'lib/a.js': '' })
    const cwd = workspace.path('lib')
    await (await open(t, { workspace, cwd })).run('true')
    assert.ok(existsSync(workspace.path('lib/.git')))
    const other = await testAgent(t, { workspace, cwd, preset: 'standard', steps: [{ text: 'Hello.' }] })
    await other.send('Hi.').result
    assert.match(other.session.history.context.system, /Use tabs/)
    assert.equal((await callTool(other, 'glob_files', { pattern: 'a.*' })).text, 'a.js')
  })

  test('a repository that is made later is guarded from the next call, and the user is told', async (t) => {
    const warnings = []
    const { run, refuses, workspace } = await open(t, { onWarning: (text) => warnings.push(text) })
    await run('git init -q lib/made')
    execFileSync('git', ['init', '-q', 'cloned'], { cwd: workspace.cwd })
    await refuses('touch cloned/.git/hooks/pre-commit', 'git -C lib/made config core.pager x')
    assert.match(warnings.sort().join('\n'), /^The repository cloned\/\.git is new.*\nThe repository lib\/made[^\n]*$/)
  })

  test('$TACKLE_HOME is hidden even inside the workspace', async (t) => {
    const workspace = tempWorkspace(t, { 'state/home/notes.txt': 'private' })
    const { run, refuses } = await open(t, { workspace, home: workspace.path('state/home') })
    assert.match((await run('ls -A state/home')).output, /Permission denied/)
    await refuses('touch state/home/config.yml', 'mv state/home state/old', 'mv state old')
  })

  test('git works, but its hooks and config cannot be changed, made or moved', async (t) => {
    const workspace = repository(t)
    rmSync(workspace.path('.git/hooks'), { recursive: true })
    execFileSync('git', ['init', '-q', 'vendor/inner'], { cwd: workspace.cwd })
    const { run, refuses } = await open(t, { workspace })
    const commit = await run('git add agent && git -c user.name=a -c user.email=a@example.com commit -qm first')
    assert.equal(commit.exitCode, 0, commit.text)
    await refuses('mkdir -p .git/hooks && touch .git/hooks/pre-commit', 'git config core.pager x', 'rm .git/config')
    await refuses('mv .git old', 'mv .git/hooks .git/old', 'touch vendor/inner/.git/hooks/pre-commit')
  })

  test('a worktree outside the workspace outlasts a prune, and one inside can commit', async (t) => {
    const workspace = repository(t)
    const commit = 'git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m next'
    const outside = (command) => execFileSync('sh', ['-c', command], { cwd: workspace.cwd, encoding: 'utf8' })
    outside(`${commit} && git worktree add -q ../beside && git worktree add -q inner`)
    const records = () => readdirSync(workspace.path('.git/worktrees/beside'), { recursive: true })
    const before = records()
    const { run, refuses } = await open(t, { workspace })
    assert.equal((await run(`git worktree prune; cd inner && ${commit}`)).exitCode, 0)
    assert.deepEqual(records(), before)
    // Which files a prune reaches depends on their order in the folder.
    await refuses('rm ../.git/worktrees/beside/HEAD')
    assert.equal(outside('git -C ../beside branch --show-current'), 'beside\n')
  })

  test('hooks that are a symlink can be neither changed nor pointed elsewhere', async (t) => {
    const workspace = repository(t)
    renameSync(workspace.path('.git/hooks'), workspace.path('hooks'))
    symlinkSync('../hooks', workspace.path('.git/hooks'))
    await (await open(t, { workspace })).refuses('touch hooks/pre-commit', 'rm .git/hooks')
  })

  test('no repository can be made where there is none, and nothing is left of the guard', async (t) => {
    const { refuses, agent, workspace } = await open(t)
    const other = await agent.harness.openSession()
    await callsOf(other).run('true')
    await refuses('mkdir -p .git/hooks')
    await other.close()
    await refuses('mkdir -p .git/hooks', 'git init', 'mv .git old')
    await agent.close()
    assert.deepEqual(readdirSync(workspace.cwd), ['agent'])
  })

  test('the loaded preset can be read, but not changed or moved', async (t) => {
    const { run, refuses } = await open(t)
    assert.equal((await run('cat agent/preset.yml && touch agent/other')).exitCode, 0)
    await refuses('echo >> agent/preset.yml', 'mv agent/other agent/preset.yml', 'mv agent old')
  })

  test('a guarded file that is replaced from outside is guarded again', async (t) => {
    const { run, workspace, job } = await open(t, { files: { '.env': 'SECRET' } })
    await run('export KEPT=yes')
    const { id } = await run('sleep 600', { background: true })
    workspace.write({ new: 'SECRET' })
    renameSync(workspace.path('new'), workspace.path('.env'))
    const { text } = await run('echo $KEPT; cat .env')
    assert.match(text, /^yes\n.*Permission denied.*was replaced/s)
    assert.equal((await job('poll', id)).jobs[0].running, false)
  })

  test('a protected file that is added while the shell runs is hidden from the next command', async (t) => {
    const { run, workspace } = await open(t)
    await run('true')
    workspace.write({ 'agent/new/.env': 'SECRET' })
    assert.match((await run('cat agent/new/.env')).text, /Permission denied.*or added/s)
    assert.equal((await run('echo calm')).text, 'calm')
  })

  test('there is no network unless it is configured', async (t) => {
    const connect = await localServer(t)
    await (await open(t)).refuses(connect)
    const { run } = await open(t, { preset: presetWith({ sandbox: { network: true } }) })
    assert.equal((await run(connect)).exitCode, 0)
  })

  test('an openclaw.json that forbids the network is met only by a sandbox without one', async (t) => {
    const sandbox = { mode: 'all', docker: { network: 'none' } }
    const workspace = tempWorkspace(t, { 'openclaw.json': JSON.stringify({ agents: { defaults: { sandbox } } }) })
    const options = { workspace, policy: workspace.path('openclaw.json') }
    assert.equal((await (await open(t, options)).run('true')).exitCode, 0)
    await assert.rejects(open(t, { ...options, preset: presetWith({ sandbox: { network: true } }) }), /network: false/)
  })

  test('the shell reaches a job on localhost', async (t) => {
    const serve = `$server = IO::Socket::INET->new(LocalAddr => '127.0.0.1:8123', Listen => 1) or die;
      warn "listening\\n"; print { $server->accept } 'served'`
    const { run, pollUntil } = await open(t, { files: { 'serve.pl': serve } })
    await pollUntil((await run('perl -MIO::Socket::INET serve.pl', { background: true })).id, /listening/)
    assert.equal((await run('cat < /dev/tcp/127.0.0.1/8123')).output, 'served')
  })

  test('config adds read-only folders, less their secrets', async (t) => {
    const files = { '../tools/a.txt': 'tool\n', '../tools/.env': 'SECRET', 'docs/a.md': '' }
    const { run, refuses } = await open(t, {
      files,
      preset: presetWith({ sandbox: { readOnly: ['../tools', 'docs'] } }),
    })
    assert.equal((await run('cat ../tools/a.txt')).output, 'tool\n')
    await refuses('touch ../tools/b', 'cat ../tools/.env', 'touch docs/b.md')
  })

  test('a folder that a plugin grants to the file tools can be read', async (t) => {
    const workspace = tempWorkspace(t, { '../skill/run.sh': 'echo ran' })
    const plugin = { inject: ['workspace'], apply: (ctx) => void ctx.workspace.grantRead(workspace.path('../skill')) }
    const { run, refuses } = await open(t, { workspace, plugin })
    assert.equal((await run('sh ../skill/run.sh')).text, 'ran')
    await refuses('touch ../skill/run.sh')
  })

  test('a timeout lets a command clean up, and leaves nothing running', async (t) => {
    const { timeOut } = await open(t)
    const { command, count } = uniqueSleep()
    const script = `trap "sleep 0.05; echo cleaned; exit" TERM; (setsid ${command} &); ${command} & echo ready; wait`
    const result = await timeOut(`sh -c '${script}'`)
    assert.deepEqual([result.timedOut, result.output, count()], [true, 'ready\ncleaned\n', 0])
  })

  test('when the sandbox comes or goes, the old shell and its jobs end, and nothing is carried over', async (t) => {
    const { run, agent, workspace } = await open(t, {
      preset: `plugins:\n${SHELL}`,
      answer: () => ({ choice: 'once' }),
    })
    const { command, count } = uniqueSleep()
    workspace.write({ '../beside.txt': 'private\n' })
    for (const [preset, expected] of [
      [presetWith(), /^cat: .*restarted afresh/s],
      [`plugins:\n${SHELL}`, /^private\n.*restarted afresh/s],
    ]) {
      await run('export OLD=shell')
      await run(command, { background: true })
      await eventually(() => count() === 1)
      workspace.write({ 'agent/preset.yml': preset })
      await agent.harness.reload()
      assert.equal(count(), 0)
      assert.match((await run('printenv OLD; cat ../beside.txt')).text, expected)
    }
  })

  test('the row loads without a shell', async (t) => {
    const { agent } = await open(t, { preset: presetWith().replace(SHELL, '') })
    await assert.rejects(callTool(agent, 'bash', { command: 'true' }), /unknown_tool/)
  })

  test('the start is refused where the limits could not hold', async (t) => {
    const refusal = (options, pattern) => assert.rejects(open(t, options), pattern)
    await refusal({ preset: presetWith({ workspace: { confine: false } }) }, /preset\.yml:\d.*confine: true/)
    await refusal({ preset: presetWith({ sandbox: { readOnly: ['nowhere'] } }) }, /preset\.yml:\d.*does not exist/)

    const workspace = tempWorkspace(t, { 'state/a': '' })
    symlinkSync('state', workspace.path('link'))
    await refusal({ workspace, home: workspace.path('link') }, /cannot guard the symlink/)
    withEnv(t, 'HOME', workspace.cwd)
    await refusal({ workspace }, /holds the home folder/)
  })
})

test('in a system folder, what not everyone may read is found', async (t) => {
  const workspace = tempWorkspace(t, { hosts: '', shadow: '', 'keys/a': '' })
  for (const [name, mode] of Object.entries({ hosts: 0o644, shadow: 0o640, keys: 0o700 }))
    chmodSync(workspace.path(name), mode)
  assert.deepEqual(privateSystemFiles(workspace.cwd).sort(), ['keys', 'shadow'].map(workspace.path))
})

test('without a working bubblewrap the start is refused, and the error says what to do', async (t) => {
  const broken = '#!/bin/sh\necho "bwrap: No permissions to create a new namespace" >&2; exit 1'
  const workspace = tempWorkspace(t, { 'bin/bwrap': '#!/bin/sh\n', '../bin/bwrap': broken })
  const [planted, outside] = [workspace.path('bin/bwrap'), workspace.path('../bin/bwrap')]
  for (const file of [planted, outside]) chmodSync(file, 0o755)
  assert.match((await checkSandbox(undefined, 'darwin')).problem, /needs Linux/)
  if (process.platform !== 'linux') return

  withEnv(t, 'PATH', dirname(planted))
  await assert.rejects(open(t, { workspace }), /apt install bubblewrap/)
  process.env.PATH = dirname(outside)
  await assert.rejects(open(t, { workspace }), /No permissions.*user namespaces/)
})
