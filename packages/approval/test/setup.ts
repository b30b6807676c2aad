import { defineTool } from '@tackle/host'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import * as z from 'zod'

/** A tool that declares whatever access it is given, and does nothing. */
export const probe = {
  inject: ['tools'],
  apply(ctx) {
    const parameters = { access: z.any() }
    const access = (args) => args.access
    ctx.tools.register(
      defineTool({ name: 'probe', description: 'Needs access.', parameters, access, execute: () => 'ran' }),
    )
  },
}

/** Opens an agent whose user always gives `choice`. `outcome` is `ran` (unasked), `asked`, `sensitive` or `denied`. */
export async function openApproval(t, { config = {}, choice = 'once', workspace = tempWorkspace(t), ...options } = {}) {
  workspace.write({ 'preset.yml': `plugins:\n  - id: approval\n    config: ${JSON.stringify(config)}\n` })
  const questions = []
  const warnings = []
  const agent = await testAgent(t, {
    workspace,
    preset: workspace.path('preset.yml'),
    plugin: probe,
    onWarning: (text) => warnings.push(text),
    answer(question) {
      questions.push(question)
      return { choice }
    },
    ...options,
  })
  async function outcome(access, caller = agent) {
    const before = questions.length
    const result = await caller.call('probe', { access })
    if (questions.length > before) return questions.at(-1).sensitive ? 'sensitive' : 'asked'
    return result.ok ? 'ran' : result.error.code
  }
  /** The values whose outcome is not the expected one. */
  async function exceptions(expected, key, values) {
    const found = []
    for (const value of values) {
      const actual = await outcome({ [key]: key === 'read' || key === 'write' ? [value] : value })
      if (actual !== expected) found.push(`${actual}: ${value}`)
    }
    return found
  }
  return { agent, workspace, questions, warnings, outcome, exceptions }
}
