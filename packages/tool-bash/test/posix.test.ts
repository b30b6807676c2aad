import assert from 'node:assert/strict'
import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { describe, test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { chooseShell } from '../src/choose.ts'
import { Shell } from '../src/shell/shell.ts'
import { eventually, openShell, skipWithout, uniqueSleep } from './shell.ts'

for (const shell of ['bash', 'dash']) {
  describe(shell, { skip: skipWithout(shell) }, () => {
    const open = (t) => openShell(t, { shell })

    test('stdout and stderr keep their order, also when opened by name', async (t) => {
      const { run } = await open(t)
      assert.equal((await run('echo 1; echo 2 >&2; echo 3 >/dev/stdout; echo 4 >/dev/stderr')).output, '1\n2\n3\n4\n')
    })

    test('what a command leaves running lives on, but its output is in no later result', async (t) => {
      const { run } = await open(t)
      await run(`sh -c '(until [ -e go ]; do sleep 0.01; done; echo late; touch done) &'`)
      assert.equal((await run('touch go; until [ -e done ]; do sleep 0.01; done; echo own')).output, 'own\n')
      await run('yes &')
      assert.equal((await run('kill $!; echo quiet')).output, 'quiet\n')
    })

    test('set -x shows the commands and nothing of the driver', async (t) => {
      const { run } = await open(t)
      assert.equal((await run('set -x')).output, '')
      assert.match((await run('echo hi')).output, /^\++ echo hi\nhi\n$/)
      assert.match((await run('exit 2')).output, /^\++ exit 2\n$/)
    })

    test('output that imitates a report does not end the command', async (t) => {
      const { run } = await open(t)
      const result = await run(`printf '\\000%s' "$TACKLE_PROCESS_ID" 0 '' '' '' / '' ''; echo; echo end; (exit 5)`)
      assert.match(result.output, /end\n$/)
      assert.equal(result.exitCode, 5)
    })

    test('set -e stops its own command, and no later one', async (t) => {
      const { run } = await open(t)
      const stopped = await run('set -e; false; echo reached')
      assert.deepEqual([stopped.output, stopped.exitCode], ['', 1])
      await run('set -e')
      assert.equal((await run('false; echo reached')).text, 'reached')
    })

    test('the same mistake gives the same text, with the line number of the command', async (t) => {
      const { run } = await open(t)
      const { text } = await run('true\nno-such-program')
      assert.match(text, /\b2: .*no-such-program/)
      assert.equal((await run('true\nno-such-program')).text, text)
    })

    test('a signal that ends the shell is told apart from an exit code', async (t) => {
      const { run } = await open(t)
      for (const name of ['KILL', 'TERM']) {
        const { exitCode, signal, timedOut } = await run(`kill -${name} $$`)
        assert.deepEqual([exitCode, signal, timedOut], [null, `SIG${name}`, false])
      }
    })

    test('a timeout keeps what the command had set, stops a busy shell, and spares the jobs', async (t) => {
      const { run, timeOut, workspace } = await open(t)
      const { command, count } = uniqueSleep()
      await run(command, { background: true })
      await eventually(() => count() === 1)
      await run('mkdir sub')
      const result = await timeOut('cd sub; export A=1; echo ready; while :; do :; done')
      assert.deepEqual([result.timedOut, result.signal], [true, 'SIGTERM'])
      assert.equal((await run('echo "$A $PWD"')).output, `1 ${workspace.path('sub')}\n`)
      assert.equal(count(), 1)
    })

    test('a timeout or an exit spares what earlier commands left running, until the session closes', {
      skip: process.platform !== 'linux' && 'needs /proc',
    }, async (t) => {
      const { run, agent, workspace } = await open(t)
      const [earlier, own] = [uniqueSleep(), uniqueSleep()]
      await run(`(until [ -e go ]; do sleep 0.01; done; echo late; touch done; ${earlier.command}) &`)
      await run(`(setsid ${earlier.command} &)`)
      const { text } = await run(`${own.command} & ${own.command}`, { timeout_ms: 200 })
      assert.match(text, /timed out.*earlier & jobs go on/s)
      assert.equal(own.count(), 0)
      await run('exit')
      workspace.write({ go: '' })
      assert.equal((await run('until [ -e done ]; do sleep 0.01; done; echo own')).output, 'own\n')
      await eventually(() => earlier.count() === 2)
      await agent.close()
      assert.equal(earlier.count(), 0)
    })

    test('the shell follows a folder that was made anew or moved', async (t) => {
      const { run, workspace } = await open(t)
      await run('mkdir build; cd build')
      rmSync(workspace.path('build'), { recursive: true })
      workspace.write({ 'build/new.txt': '' })
      assert.equal((await run('ls')).text, 'new.txt')
      renameSync(workspace.path('build'), workspace.path('moved'))
      assert.equal((await run('true')).cwd, workspace.path('moved'))
    })

    test('a command may empty the temporary folder', async (t) => {
      const { run, workspace } = await open(t)
      mkdirSync(workspace.path('temp'))
      const { TMPDIR } = process.env
      process.env.TMPDIR = workspace.path('temp')
      const removal = await run('rm -r temp/tackle-shell-*; echo removed').finally(() => {
        if (TMPDIR) process.env.TMPDIR = TMPDIR
        else delete process.env.TMPDIR
      })
      assert.equal(removal.text, 'removed')
      assert.equal((await run('echo alive')).text, 'alive')
    })
  })
}

test('without named pipes, as in Git Bash, a marker ends the output', { skip: skipWithout('bash') }, async (t) => {
  const program = { ...chooseShell('bash'), platform: 'win32' }
  const options = { program, cwd: tempWorkspace(t).cwd, hiddenVariables: [] }
  const shell = await Shell.start(options, { isJob: false, signal: new AbortController().signal })
  t.after(() => shell.close())
  for (const [command, expected, code] of [
    ['printf out; printf err >&2; false', 'outerr', 1],
    ['exec >/dev/null; echo lost', '', 0],
    ['echo bye; exit 4', 'bye\n', 4],
  ]) {
    let output = ''
    const { exitCode } = await shell.run(command, { timeoutMs: 60_000, onOutput: (chunk) => (output += chunk) })
    assert.deepEqual([output, exitCode], [expected, code])
  }
})
