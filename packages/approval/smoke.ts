import assert from 'node:assert/strict'
import { type Access, type Context, defineTool } from '@tackle/host'
import { smoke, testAgent } from '@tackle/testkit'
import * as z from 'zod'

const CASES: [Access, needsYes: boolean][] = [
  [{ write: ['notes.txt'] }, false],
  [{ write: ['../outside.txt'] }, true],
  [{ write: ['.git/config'] }, true],
  [{ read: ['.env'] }, true],
  [{ command: 'git status' }, false],
  [{ command: 'ls && touch a' }, true],
  [{ url: 'https://example.com/' }, true],
]

const probe = defineTool({
  name: 'probe',
  description: 'Declares the access of a case, and does nothing.',
  parameters: { index: z.number() },
  access: ({ index }) => CASES[index]?.[0] ?? {},
  execute: () => 'ran',
})

await smoke(async (t) => {
  const plugin = { inject: ['tools'], apply: (ctx: Context) => void ctx.tools.register(probe) }
  const agent = await testAgent(t, { plugin, answer: () => ({ choice: 'no' }) })
  for (const [index, [access, needsYes]] of CASES.entries()) {
    const result = await agent.call('probe', { index })
    console.log(`${result.ok ? 'unasked' : 'asked  '}  ${JSON.stringify(access)}`)
    assert.equal(result.ok ? undefined : result.error.code, needsYes ? 'not_approved' : undefined)
  }
})
