import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { loadEncoder } from '@tackle/text'

/** A real agent, and `ctx.workspace` as a third party's plugin gets it. */
export async function openWorkspace(
  t,
  { files = {}, config = {}, apply = (_ctx) => {}, folder = tempWorkspace(t), ...options } = {},
) {
  const preset = join(dirname(folder.home), 'preset.yml')
  const rows = [
    { id: 'workspace', config },
    { id: 'tool-fs', name: '@tackle/tool-fs' },
  ]
  writeFileSync(preset, JSON.stringify({ plugins: rows }))
  const contexts = []
  const plugin = {
    inject: ['workspace', 'tools'],
    apply(given) {
      contexts.push(given)
      apply(given)
    },
  }
  const agent = await testAgent(t, { workspace: folder, files, preset, plugin, ...options })
  const [ctx] = contexts
  const { workspace } = ctx
  return {
    ctx,
    workspace,
    agent,
    session: agent.session,
    folder,
    change: (changes) => workspace.change(changes, { agent }),
  }
}

export const replace = (path, old, text) => ({
  kind: 'edit',
  path,
  edit: (whole) => [{ start: whole.indexOf(old), end: whole.indexOf(old) + old.length, text }],
})

export const write = (path, content, options = {}) => ({ kind: 'write', path, content, ...options })

export async function encoded(text, encoding = 'gbk') {
  return (await loadEncoder(encoding))(text)
}
