// What the page can learn of a preset, and do with it, with no model and no stored session.

import type { Agent } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { type Runtime, suggestedModels } from '@tackle/runtime'
import type { CallOutcome, PresetDetails } from './protocol.ts'

export async function describePreset({ agents }: Runtime, preset: string, model?: string): Promise<PresetDetails> {
  const agent = await agents.open({ preset: agents.presetNamed(preset), model, throwaway: true })
  try {
    const permitted = new Map(agent.permittedTools().map((info) => [info.tool.name, info]))
    return {
      model: agent.model?.label,
      modelProblem: findModelProblem(agent),
      suggestedModels: suggestedModels(agent),
      tools: agent.explain().map((explanation) => {
        const info = permitted.get(explanation.name)
        return { ...explanation, description: info?.description, parameters: info?.parameters }
      }),
      warnings: agents.harnesses.about(agent).warnings,
    }
  } finally {
    await agent.close()
  }
}

/** The user wrote the call, so it counts as approved. A deny still holds. */
export async function callTool(
  { agents }: Runtime,
  preset: string,
  { tool, args, model }: { tool: string; args?: unknown; model?: string | undefined },
  signal: AbortSignal,
): Promise<CallOutcome> {
  const agent = await agents.open({
    preset: agents.presetNamed(preset),
    model,
    throwaway: true,
    answer: () => ({ choice: 'once' }),
  })
  try {
    const startedAt = performance.now()
    const result = await agent.call(tool, args, { signal })
    return { ...result, durationMs: Math.round(performance.now() - startedAt) }
  } finally {
    await agent.close()
  }
}

function findModelProblem(agent: Agent): string | undefined {
  try {
    agent.checkModel()
    return undefined
  } catch (error) {
    return messageOf(error)
  }
}
