import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openShell } from './shell.ts'

test('wait returns when the job ends, and not at its first output', async (t) => {
  const { run, job, agent, workspace } = await openShell(t)
  const { id } = await run('echo begun; until [ -e go ]; do sleep 0.02; done; echo done', { background: true })
  const early = await agent.call('process', { action: 'wait', id, timeout_ms: 1 })
  assert.equal(early.value.jobs[0].running, true)
  const waiting = job('wait', id)
  workspace.write({ go: '' })
  const { output, jobs } = await waiting
  assert.deepEqual([early.value.output + output, jobs[0].exitCode], ['begun\ndone\n', 0])
})

test('a rebase goes on after a conflict, and a commit still needs a message', async (t) => {
  const { run } = await openShell(t)
  await run(`git init -qb main; git config user.name a; git config user.email a@example.com
    save() { echo $1 > a; git add a; git commit -qm $1; }
    save base; git checkout -qb side; save side; git checkout -q main; save main; git rebase side`)
  assert.equal((await run('echo both > a; git add a; git rebase --continue')).exitCode, 0)
  assert.notEqual((await run('git commit --allow-empty')).exitCode, 0)
  assert.match((await run('git rebase -i side')).text, /GIT_SEQUENCE_EDITOR/)
})

test('a missing command that an rc file sets up comes with the way to load it', async (t) => {
  const { run, workspace } = await openShell(t)
  const { HOME } = process.env
  process.env.HOME = workspace.cwd
  t.after(() => (process.env.HOME = HOME))
  workspace.write({
    '.xvm/xvm.sh': 'xvm() { echo switched; }',
    '.bashrc': `case $- in *i*) ;; *) return;; esac
      export XVM_DIR="$HOME/.xvm"
      [ -s "$XVM_DIR/xvm.sh" ] && \\. "$XVM_DIR/xvm.sh"
      # absent is only named here
      deploy_it() { TOKEN=secret true; }`,
  })
  const [, load] = /Load it with: (.*)\]/.exec((await run('xvm use 18')).text)
  assert.equal((await run(`${load}; xvm`)).text, 'switched')
  const { text } = await run('deploy_it; true')
  assert.match(text, /~\/\.bashrc \(line 5\)/)
  assert.doesNotMatch(text, /secret/)
  assert.doesNotMatch((await run('absent')).text, /bashrc/)
})
