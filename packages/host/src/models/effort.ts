import { ConfigError } from '../errors.ts'
import type { Provider } from './adapter.ts'
import type { ModelFacts } from './facts.ts'

/** How hard a model may be asked to think. */
export const EFFORTS = ['off', 'low', 'medium', 'high', 'max'] as const
/** One of `EFFORTS`. */
export type Effort = (typeof EFFORTS)[number]

export const REASONING_LEVELS = ['off', 'on', 'low', 'medium', 'high', 'xhigh', 'max'] as const
/** An effort as a model knows it. `on` leaves the amount to the model. */
export type ReasoningLevel = (typeof REASONING_LEVELS)[number]

/** What serves for each effort, best first. */
const SUBSTITUTES: Record<Effort, ReasoningLevel[]> = {
  off: ['off', 'low', 'medium', 'high', 'xhigh', 'max', 'on'],
  low: ['low', 'medium', 'high', 'xhigh', 'max'],
  medium: ['medium', 'high', 'low', 'xhigh', 'max'],
  high: ['high', 'xhigh', 'medium', 'max', 'low'],
  max: ['max', 'xhigh', 'high', 'medium', 'low'],
}
const REASONING_FIELD = /reasoning|thinking|output_config/

export function requireEffort(value: string | undefined): Effort | undefined {
  const effort = EFFORTS.find((known) => known === value)
  if (effort || value === undefined) return effort
  throw new ConfigError(`"${value}" is not an effort. Use one of ${EFFORTS.join(', ')}.`)
}

/** The level to ask a model for. With no effort chosen, one that is known to reason does. */
export function levelFor(
  chosen: Effort | undefined,
  provider: Provider,
  { efforts }: ModelFacts,
): ReasoningLevel | undefined {
  if (!efforts) return chosen
  if (efforts.length === 0) return undefined
  const isSetInBody = Object.keys(provider.body ?? {}).some((key) => REASONING_FIELD.test(key))
  if (!chosen && isSetInBody) return undefined
  const effort = chosen ?? provider.quirks?.defaultEffort
  if (!effort) return 'on'
  // A model that has only a switch may still take a budget, which its adapter derives from the effort.
  return SUBSTITUTES[effort].find((level) => efforts.includes(level)) ?? effort
}
