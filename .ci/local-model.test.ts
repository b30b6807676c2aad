// Runs the README's first command and a few evals with the real model. The first run on a machine downloads 3.4 GB.

import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { tempWorkspace } from '@tackle/testkit'

const root = fileURLToPath(new URL('..', import.meta.url))
const kept = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tackle-ci', 'local')
const [, firstCommand] = /```sh\n(.*)/.exec(readFileSync(join(root, 'README.md'), 'utf8'))
const EVALS = ['evals/en/read-a-setting.yml', 'evals/en/edit-gbk.yml', 'evals/zh/edit-gbk-crlf.yml']

/** A shell with a new home, but for the model and its evaluated prompts, which are kept from run to run. */
function newShell(t) {
  const workspace = tempWorkspace(t)
  mkdirSync(workspace.home, { mode: 0o700 })
  for (const name of ['models', 'cache']) {
    mkdirSync(join(kept, name), { recursive: true })
    symlinkSync(join(kept, name), join(workspace.home, name))
  }
  const { NODE_TEST_CONTEXT: _, ...env } = process.env
  const sh = (script, cwd = workspace.cwd) => {
    const options = { cwd, env: { ...env, TACKLE_HOME: workspace.home }, encoding: 'utf8', input: '' }
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], options)
    assert.equal(status, 0, stdout + stderr)
    return stdout
  }
  return sh
}

/** The answer has sizes, and each is one that the tool reported. */
function assertAnswered(jsonLines) {
  const events = jsonLines.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []))
  const report = events.find(({ type, name, ok }) => type === 'result' && name === 'linux_system_info' && ok)
  assert.ok(report, jsonLines)
  const answer = events.findLast(({ type }) => type === 'assistant').content[0].text
  const sizes = (text) => text.match(/[\d.]+(?= ?[MGT]i?B)/g) ?? []
  const reported = sizes(report.content[0].text)
  assert.ok(sizes(answer).length >= 2 && sizes(answer).every((size) => reported.includes(size)), answer)
}

test("the README's first command gives the right figures", (t) => {
  assertAnswered(newShell(t)(`${firstCommand} --json`, root))
})

test('the model reads a setting, and edits GBK and CRLF files', (t) => {
  newShell(t)(`node dist/tackle.cjs eval ${EVALS.join(' ')} --model local/smollm2 --yes --timeout 900`, root)
})

test('the same command works from the tarball, and installs only the CPU build', (t) => {
  const sh = newShell(t)
  sh(`(cd '${root}' && npm pack --ignore-scripts --pack-destination "$OLDPWD/..")`)
  sh('npm install -g --prefix ../prefix ../tackle-*.tgz')
  assertAnswered(sh(`${firstCommand.replace('npm start --', '../prefix/bin/tackle')} --json`))
  assert.doesNotMatch(sh('ls "$TACKLE_HOME/extras/local/node_modules/@node-llama-cpp"'), /cuda|vulkan/)
})
