import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import { loadEncoder } from '@tackle/text'
import * as plugin from '../src/index.ts'

export const ENGINES = ['ripgrep', 'builtin']

export const gbk = await loadEncoder('gbk')
export const big5 = await loadEncoder('big5')
export const utf16le = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
export const utf16be = (text) => utf16le(text).swap16()

/** An agent with grep on one engine. `grep` gives the text of a call that succeeds. */
export async function openGrep(t, engine, files = {}, { config = {}, workspace = tempWorkspace(t), ...options } = {}) {
  const agent = await testAgent(t, { plugin, config: { engine, ...config }, workspace, files, ...options })
  const grep = async (pattern, args = {}) => (await callTool(agent, 'grep', { pattern, ...args })).text
  return { agent, workspace, grep }
}
