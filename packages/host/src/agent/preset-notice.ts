import type { RequestContext } from '../session/events.ts'

type Context = RequestContext | undefined

/** Tells a model that its earlier turns were made under other rules, since it would go by what it found then. */
export function presetNotice(before: Context, now: Context, hasNewSettings: boolean): string | undefined {
  if (!before || !now) return undefined
  const [added, removed] = [toolsOnlyIn(now, before), toolsOnlyIn(before, now)]
  if (!hasNewSettings && !added && !removed) return undefined
  const sentences = [
    'The preset or policy has changed since your last turn, so what was allowed or refused then may differ now.',
    added && `New tools: ${added}.`,
    removed && `No longer available: ${removed}.`,
  ]
  return sentences.filter(Boolean).join(' ')
}

function toolsOnlyIn(context: RequestContext, other: RequestContext): string {
  const others = new Set(other.tools.map(({ name }) => name))
  return context.tools.flatMap(({ name }) => (others.has(name) ? [] : name)).join(', ')
}
