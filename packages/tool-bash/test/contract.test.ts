import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { describe, test } from 'node:test'
import { eventually, openShell, skipWithout, uniqueSleep } from './shell.ts'

const posix = {
  setVariable: 'plain=kept',
  export: 'export HERO="吕布 \'x\'\nline"',
  unset: 'unset LANG_OF_TEST',
  define: 'greet() { echo "hello-$1"; }',
  heredoc: (text) => `cat > a.txt <<'END'\n${text}\nEND`,
  hostile: [
    'set -e; false',
    'set -eu',
    'echo "$undefined_name"',
    'if then fi )',
    'exec >/dev/null 2>&1',
    'exec <&- 3>&- 9>&-',
    'PATH=/nowhere',
    'IFS="\'e"',
    'set -avC',
    'set -r',
    'read() { :; }; printf() { :; }; command() { :; }',
    'trap "echo bye" EXIT',
    'break 3',
    'return',
    'exec true',
    'kill 0',
    'cat <<END',
    'echo a \\',
  ],
}
const powershell = {
  setVariable: '$plain = "kept"',
  export: '$env:HERO = "吕布 \'x\'`nline"',
  unset: 'Remove-Item env:LANG_OF_TEST',
  define: 'function greet($name) { "hello-$name" }',
  heredoc: (text) => `@'\n${text}\n'@ | Set-Content a.txt`,
  hostile: [
    'throw "boom"',
    '$ErrorActionPreference = "Stop"; Get-Item missing',
    'Set-StrictMode -Version Latest',
    'Set-PSDebug -Trace 1',
    'Get-Date |',
    'Read-Host name',
    '$env:PATH = "/nowhere"',
    'return',
  ],
}

process.env.LANG_OF_TEST = 'inherited'

for (const [shell, words] of Object.entries({ bash: posix, dash: posix, pwsh: powershell })) {
  describe(shell, { skip: skipWithout(shell) }, () => {
    const open = (t) => openShell(t, { shell })

    test('stdout, stderr and the exit code are given, and a failure is a successful call', async (t) => {
      const { run } = await open(t)
      const result = await run(`sh -c 'echo out; echo err >&2; exit 113'`)
      assert.deepEqual(result.output.split('\n').sort(), ['', 'err', 'out'])
      assert.deepEqual([result.exitCode, result.signal, result.timedOut], [113, null, false])
      assert.match(result.text, /exit code 113/)
      assert.equal((await run('')).text, '[No output.]')
      assert.notEqual((await run('no-such-program')).exitCode, 0)
    })

    test("a program's GBK output is decoded by line, also through a pipe", async (t) => {
      const { run, workspace } = await open(t)
      const gbk = Buffer.from('c8cbd6d0c2c0b2bca3acc2edd6d0b3e0cdc30a', 'hex')
      workspace.write({ 'a.log': Buffer.concat([gbk, Buffer.from('好\n')]) })
      const piped = shell === 'pwsh' ? 'Select-Object -Last 2' : 'tail -2'
      for (const command of ['/bin/cat a.log', `/bin/cat a.log 2>&1 | ${piped}`]) {
        assert.equal((await run(command)).output, '人中吕布，马中赤兔\n好\n')
      }
    })

    test('the folder, variables and functions persist, and a change of folder is told once', async (t) => {
      const { run, workspace } = await open(t)
      workspace.write({ 'sub dir/inside.txt': '' })
      const moved = await run('cd "sub dir"')
      assert.ok(moved.text.includes(`folder is now ${workspace.path('sub dir')}`))
      for (const command of [words.setVariable, words.export, words.define]) await run(command)
      assert.equal((await run('ls')).text, 'inside.txt')
      assert.equal((await run('echo $plain; greet world; printenv HERO')).text, "kept\nhello-world\n吕布 'x'\nline")
    })

    test('a command arrives as it was written, and any encoding comes back as text', async (t) => {
      const { run, workspace } = await open(t)
      const text = '吕布 "$HOME" `id` \\n !! \' # no comment\n\tindented'
      await run(`${words.heredoc(text)}\n# a comment with a ' in it`)
      assert.equal(workspace.read('a.txt').toString(), `${text}\n`)
      workspace.write({ 'mixed.log': Buffer.concat([Buffer.from('b4edcef30d0a', 'hex'), Buffer.from('吕布\n')]) })
      assert.equal((await run('cat mixed.log')).output, '错误\n吕布\n')
    })

    test('the next command works whatever the last one did', async (t) => {
      const { run } = await open(t)
      for (const command of ['cat', 'echo "never closed', 'break', 'continue', ...words.hostile]) {
        assert.equal((await run(command)).timedOut, false, command)
        assert.match((await run('echo "alive"')).output, /^alive\n(bye\n)?$/, command)
      }
    })

    test('after exit the shell comes back in its last folder with its exported variables, and says so', async (t) => {
      const { run, workspace } = await open(t)
      workspace.write({ "it's/a.txt": '' })
      const exited = await run(`cd "it's"; ${words.export}; ${words.unset}; echo before; exit 3`)
      assert.deepEqual([exited.output, exited.exitCode, exited.signal], ['before\n', 3, null])
      const next = await run('ls; printenv HERO LANG_OF_TEST')
      assert.equal(next.output, "a.txt\n吕布 'x'\nline\n")
      assert.match(next.text, /restarted/)
    })

    test('a deleted folder is left for the working folder, and no command runs in the wrong one', async (t) => {
      const { run, workspace, agent } = await open(t)
      workspace.write({ 'doomed/a': '', 'other/a': '' })
      await run('cd doomed')
      rmSync(workspace.path('doomed'), { recursive: true })
      const after = await run('echo alive')
      assert.match(after.text, /^alive\n.*folder was deleted/)
      assert.equal(after.cwd, workspace.cwd)

      await run('cd other; exit')
      rmSync(workspace.path('other'), { recursive: true })
      assert.match((await agent.call('bash', { command: 'touch wrong' })).error.message, /was not run/)
      assert.equal((await run('ls')).output, '')
    })

    test('a timeout stops the whole tree, detached or deaf to TERM, and keeps the output', async (t) => {
      const { run, timeOut, workspace } = await open(t)
      const { command, count } = uniqueSleep()
      const script = `(setsid ${command} &); (env -i ${command} &); trap "" TERM; printf ready; ${command}`
      workspace.write({ 'slow.sh': script })
      await run(words.export)
      const result = await timeOut('sh slow.sh; touch went-on')
      assert.match(result.output, /^ready/)
      assert.deepEqual([result.exitCode, result.signal, result.timedOut], [null, 'SIGKILL', true])
      assert.equal(count(), 0)
      assert.equal((await run('ls; printenv HERO')).output, "slow.sh\n吕布 'x'\nline\n")
    })

    test('a cancel stops the command and hands over what it has streamed', async (t) => {
      const { agent, run } = await open(t)
      const { command, count } = uniqueSleep()
      const controller = new AbortController()
      agent.session.subscribe((event) => event.type === 'progress' && event.text === 'partial' && controller.abort())
      const args = { command: `sh -c 'printf partial; ${command}'` }
      const { error } = await agent.call('bash', args, { signal: controller.signal })
      assert.equal(error.code, 'cancelled')
      assert.match(error.message, /partial/)
      assert.equal(count(), 0)
      assert.equal((await run('echo alive')).output, 'alive\n')
    })

    test('a job gets the folder and variables, takes input, and each poll gives only what is new', async (t) => {
      const { run, job, pollUntil, workspace } = await open(t)
      workspace.write({ 'sub/ask.sh': 'printf "$HERO? "; read answer; echo "got $answer"; cat; exit 7' })
      await run(`cd sub; ${words.export}`)
      const { id } = await run('sh ask.sh', { background: true })
      assert.equal((await pollUntil(id, /\? $/)).output, "吕布 'x'\nline? ")
      await job('write', id, '貂蝉\n')
      assert.equal((await pollUntil(id, /\n/)).output, 'got 貂蝉\n')
      await job('write', id, '')
      const ended = await pollUntil(id)
      assert.deepEqual([ended.output, ended.exitCode], ['', 7])
    })

    test('closing the session waits until its jobs and what its commands left behind are gone', async (t) => {
      const { run, agent } = await open(t)
      const { command, count } = uniqueSleep()
      await run(`sh -c 'setsid ${command} &'`)
      await run(command, { background: true })
      await eventually(() => count() === 2)
      await agent.close()
      assert.equal(count(), 0)
    })
  })
}
