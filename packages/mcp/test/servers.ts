import { execFileSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import * as mcp from '../src/index.ts'

export const EVERYTHING = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-everything/dist/index.js',
)

export function fixture(...modes) {
  return { command: process.execPath, args: [fileURLToPath(new URL('fixture-server.mjs', import.meta.url)), ...modes] }
}

/** An agent with these servers, the warnings of its start, and the questions that it has asked. */
export async function withServers(t, servers, { workspace = tempWorkspace(t), ...options } = {}) {
  const [warnings, asked] = [[], []]
  const agent = await testAgent(t, {
    workspace,
    plugin: mcp,
    config: { servers },
    onWarning: (text) => warnings.push(text),
    answer: ({ call }) => asked.push(call.name) && { choice: 'once' },
    ...options,
  })
  return { agent, workspace, warnings, asked, names: agent.wireSchemas().map(({ name }) => name) }
}

export async function until(condition) {
  for (const deadline = Date.now() + 30_000; !condition(); await sleep(25)) {
    if (Date.now() > deadline) throw new Error(`Still not so: ${condition}`)
  }
}

/** An orphan may stay a zombie in a container, and that is dead enough. */
export function isAlive(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z')
  } catch (error) {
    if (error.status === 1) return false
    throw error
  }
}
