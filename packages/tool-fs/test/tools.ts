import { textOf } from '@tackle/host'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { loadEncoder } from '@tackle/text'
import * as plugin from '@tackle/tool-fs'

export const gbk = await loadEncoder('gbk')

/** `say` gives what the model would get from a call, whether or not it succeeds. */
export async function openTools(t, files = {}, options = {}) {
  const folder = tempWorkspace(t, files)
  const agent = await testAgent(t, { workspace: folder, plugin, ...options })
  return { folder, agent, say: async (name, args) => textOf((await agent.call(name, args)).content) }
}
