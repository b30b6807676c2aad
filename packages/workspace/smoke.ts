import assert from 'node:assert/strict'
import type { Context } from '@tackle/host'
import { smoke, tempWorkspace, testAgent } from '@tackle/testkit'
import { loadEncoder } from '@tackle/text'
import type { Workspace } from './src/index.ts'

await smoke(async (t) => {
  const gbk = await loadEncoder('gbk')
  const folder = tempWorkspace(t, { 'a.txt': gbk('人中吕布\r\n') })
  const services: Workspace[] = []
  const plugin = { inject: ['workspace'], apply: (ctx: Context) => void services.push(ctx.workspace) }
  const agent = await testAgent(t, { workspace: folder, plugin, confine: true })
  const [workspace] = services
  assert.ok(workspace)

  console.log(await workspace.readText('a.txt', agent.session))
  const edit = () => [{ start: 2, end: 4, text: '关羽' }]
  console.log((await workspace.change({ kind: 'edit', path: 'a.txt', edit }, { agent })).diff)
  assert.deepEqual(folder.read('a.txt'), gbk('人中关羽\r\n'))
  console.log(await agent.runCommand('undo'))
  assert.deepEqual(folder.read('a.txt'), gbk('人中吕布\r\n'))
  assert.throws(() => workspace.resolve('../outside', 'read'), { code: 'denied' })
})
