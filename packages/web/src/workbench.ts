// What the page can learn of a preset or a chat's tools, and do with them, with no model and no stored session.

import type { Agent } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { type Runtime, suggestedModels } from '@tackle/runtime'
import type { CallOutcome, PresetDetails } from './protocol.ts'

/** Whose tools: those of a new session on a preset, or those that a chat has under its own limits. */
export type Subject = ({ preset: string } | { chat: string }) & { model?: string | undefined }

export async function describeTools(runtime: Runtime, subject: Subject): Promise<PresetDetails> {
  const agent = await openStandIn(runtime, subject)
  try {
    const modelProblem = findModelProblem(agent)
    const permitted = new Map(agent.permittedTools().map((info) => [info.tool.name, info]))
    return {
      model: agent.model?.label,
      modelProblem,
      suggestedModels: suggestedModels(agent),
      tools: agent.explain().map((explanation) => {
        const info = permitted.get(explanation.name)
        return { ...explanation, description: info?.description, parameters: info?.parameters }
      }),
      warnings: runtime.agents.harnesses.about(agent).warnings,
    }
  } finally {
    await agent.close()
  }
}

export async function callTool(
  runtime: Runtime,
  subject: Subject,
  { tool, args }: { tool: string; args?: unknown },
  signal: AbortSignal,
): Promise<CallOutcome> {
  const agent = await openStandIn(runtime, subject)
  try {
    const startedAt = performance.now()
    const result = await agent.call(tool, args, { signal })
    return { ...result, durationMs: Math.round(performance.now() - startedAt) }
  } finally {
    await agent.close()
  }
}

/** The user writes its calls, so they count as approved. A deny still holds. */
function openStandIn({ agents, chats }: Runtime, subject: Subject): Promise<Agent> {
  const answer = () => ({ choice: 'once' as const })
  // Like any chat of the page it has a user, or `ask_user` would be listed as hidden.
  const request = { throwaway: true, model: subject.model, answer, hasUser: true }
  if ('preset' in subject) return agents.open({ ...request, preset: agents.presetNamed(subject.preset) })
  // An open chat may have switched its preset or model, which the log learns only with the next turn.
  const { settings, model } = chats.find(subject.chat).status
  if (settings) return agents.open({ ...request, ...settings, model: subject.model ?? model })
  return agents.openLike(subject.chat, request)
}

function findModelProblem(agent: Agent): string | undefined {
  try {
    agent.checkModel()
    return undefined
  } catch (error) {
    return messageOf(error)
  }
}
