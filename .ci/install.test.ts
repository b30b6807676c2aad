// Installs the committed tree as users do, under a temporary prefix. It needs the package registry, so `npm test` leaves it out.

import assert from 'node:assert/strict'
import { execFile, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { tutorialScript, tutorialSteps } from '../test/tutorial.ts'

const root = fileURLToPath(new URL('..', import.meta.url))
const MAX_INSTALL_KB = (30 * 1000 * 1000) / 1024

/** A folder outside the checkout, with a prefix of its own on the PATH. */
function newMachine(t) {
  const workspace = tempWorkspace(t, { 'notes.txt': Buffer.from('c8cbd6d0c2c0b2bca3acc2edd6d0b3e0cdc30a', 'hex') })
  const prefix = workspace.path('../prefix')
  const inherited = Object.entries(process.env).filter(([name]) => name !== 'NODE_TEST_CONTEXT')
  const env = {
    ...Object.fromEntries(inherited),
    TACKLE_HOME: workspace.home,
    PATH: `${prefix}/bin:${process.env.PATH}`,
  }
  const sh = (script, folder = '.') =>
    execFileSync('sh', ['-ec', script], {
      cwd: workspace.path(folder),
      env,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe'],
    })
  return { ...workspace, prefix, env, sh }
}

async function assertWorks(t, { sh, write, prefix, env, cwd }) {
  assert.ok(Number.parseInt(sh(`du -skL '${prefix}/lib/node_modules/tackle'`), 10) < MAX_INSTALL_KB)
  assert.match(sh('tackle demo'), /notes\.txt/)
  write({ 'rg.yml': 'extends: standard\nplugins:\n  - { id: tool-grep, config: { engine: ripgrep } }\n' })
  assert.match(sh(`tackle call grep '{"pattern":"吕布"}' --preset rg.yml`), /人中吕布/)
  assert.match(sh(`tackle call run_code '{"code":"return 6 * 7"}' --preset code`), /42/)
  assert.match(sh('tackle new tool disk-usage >&2; tackle call disk_usage --preset disk-usage/preset.yml'), /^2 files/)

  const web = spawn('tackle', ['web', '--port', '0', '--no-open'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] })
  t.after(() => web.kill())
  const [url] = /http:\S+/.exec(await once(web.stdout, 'data'))
  assert.match(await (await fetch(url)).text(), /<script/)
}

/** The tutorial ends with its tool added under another home. Its folder has no part in the call. */
async function assertModelCallsSharedTool(t, { sh, write, path, env, cwd }) {
  sh('rm -rf word-count')
  write({ 'log.txt': '\u001b[31mone\u001b[0m two' })
  const calls = [{ name: 'word_count', args: { path: 'log.txt' } }]
  const { url } = await startModelServer(t, [{ calls }, ({ body }) => ({ text: body.messages.at(-1).content })])
  const args = ['run', 'How long is log.txt?', '--model', 'openai-compatible/scripted', '--base-url', url]
  const run = promisify(execFile)('tackle', args, { cwd, env: { ...env, TACKLE_HOME: path('colleague') } })
  run.child.stdin.end()
  assert.equal((await run).stdout, '2 words\n')
}

test('a tarball installs, and its scaffold, types and embedding work', async (t) => {
  const machine = newMachine(t)
  const { sh, write, prefix } = machine
  sh(`git clone -q '${root}' ../clone && cd ../clone && npm pack --pack-destination .. && cd .. && rm -rf clone`)
  sh(`npm install -g --prefix '${prefix}' ../tackle-*.tgz`)
  await assertWorks(t, machine)

  assert.match(sh('npm install && npm test && npm run smoke && npm run typecheck', 'disk-usage'), /pass 1/)
  assert.match(sh(tutorialScript(tutorialSteps())), /3 words.*pass 2.*README\.md has \d+ words.*tool-word-count: ok/s)
  await assertModelCallsSharedTool(t, machine)
  write({
    'disk-usage/embed.ts': `import { openAgent } from 'tackle'
const agent = await openAgent({ preset: 'minimal', throwaway: true })
// @ts-expect-error The types are real, not any.
agent.absent
console.log(agent.wireSchemas().length, 'tools')
await agent.close()`,
  })
  assert.match(
    sh('npm install ../../tackle-*.tgz && npm run typecheck && node --import tsx embed.ts', 'disk-usage'),
    /7 tools/,
  )
})

test('a git URL installs', async (t) => {
  const machine = newMachine(t)
  machine.sh(`npm install -g --prefix '${machine.prefix}' 'git+${pathToFileURL(root)}'`)
  await assertWorks(t, machine)
})

test('in a fresh clone the demo is the first command, and a --workspace tool keeps the checks green', (t) => {
  const { sh, path } = newMachine(t)
  sh(`git clone -q '${root}' ../clone`)
  assert.match(sh('npm start -- demo', '../clone'), /no model is involved/)
  sh('npm start -- new tool disk-usage --workspace', '../clone')
  assert.ok(existsSync(path('../clone/packages/tool-disk-usage/smoke.ts')))
  assert.match(sh('npm run check && npm test -- tool-disk-usage architecture', '../clone'), /fail 0/)
  assert.match(sh('npm start -- call disk_usage --preset packages/tool-disk-usage/preset.yml', '../clone'), /\d+ files/)
})
