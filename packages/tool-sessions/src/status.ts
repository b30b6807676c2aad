import type { Agent } from '@tackle/host'
import * as z from 'zod'

export const Usage = z.object({ input: z.number(), output: z.number(), cached: z.number() })

export const Status = z.lazy(() =>
  z.object({
    id: z.string(),
    model: z.string().nullable(),
    preset: z.string(),
    agent: z.string().nullable(),
    usage: Usage,
    context: z.object({ used: z.number(), left: z.number(), window: z.number() }),
  }),
)

type Status = z.output<typeof Status>

export function statusOf({ id, session, model, harness, contextTokens, contextWindow }: Agent): Status {
  return {
    id: session.header.id,
    model: model?.label ?? null,
    preset: harness.settings.preset,
    agent: id ?? null,
    usage: { ...session.usage },
    context: { used: contextTokens, left: Math.max(0, contextWindow - contextTokens), window: contextWindow },
  }
}

export function renderStatus({ id, model, preset, agent, usage, context }: Status): string {
  return [
    `Session: ${id}`,
    `Model: ${model ?? 'none'}`,
    `Preset: ${preset}${agent ? `, as the agent ${agent}` : ''}`,
    `Usage: ${usage.input} tokens in (${usage.cached} cached), ${usage.output} out`,
    `Context: about ${context.left} of ${context.window} tokens left`,
  ].join('\n')
}
