import type { Usage } from '../messages.ts'
import type { ReasoningLevel } from './effort.ts'

/** US dollars for a million tokens. A cache price that is left out is that of `input`. */
export interface Rates {
  input: number
  output: number
  cached?: number | undefined
  cacheWrite?: number | undefined
}

/** What a model costs. */
export interface Price extends Rates {
  /** The rates of a request whose prompt has more than `above` tokens. */
  long?: (Rates & { above: number }) | undefined
}

/** What is known of a model. Whatever is left out is unknown. */
export interface ModelFacts {
  contextWindow?: number | undefined
  maxOutputTokens?: number | undefined
  images?: boolean | undefined
  /** The levels that it takes. Empty for a model that does not reason. */
  efforts?: readonly ReasoningLevel[] | undefined
  price?: Price | undefined
}

/** Facts by model name. A name that ends in `*` stands for all that start that way. */
export type FactsTable = Readonly<Record<string, ModelFacts>>

const DATE_SUFFIX = /-\d{4}-?\d\d-?\d\d$/
const TOKENS_PER_RATE = 1_000_000

/** A model's own entry, else that of its name without a date, else the first that matches. */
export function factsIn(table: FactsTable | undefined, name: string): ModelFacts {
  if (!table) return {}
  const matches = (key: string) => key.endsWith('*') && name.startsWith(key.slice(0, -1))
  const exact = [name, name.replace(DATE_SUFFIX, '')].find((key) => Object.hasOwn(table, key))
  const key = exact ?? Object.keys(table).find(matches)
  return (key !== undefined && table[key]) || {}
}

/** Each fact from the first source that has it. */
export function mergeFacts(...sources: ModelFacts[]): ModelFacts {
  const first = <Key extends keyof ModelFacts>(key: Key) => sources.find((source) => source[key] !== undefined)?.[key]
  return {
    contextWindow: first('contextWindow'),
    maxOutputTokens: first('maxOutputTokens'),
    images: first('images'),
    efforts: first('efforts'),
    price: first('price'),
  }
}

/** The cost of one request, in US dollars. */
export function costOf(usage: Usage, cacheWriteTokens: number, price: Price): number {
  const rates = price.long && usage.input > price.long.above ? price.long : price
  const fresh = Math.max(0, usage.input - usage.cached - cacheWriteTokens)
  const total =
    fresh * rates.input +
    usage.cached * (rates.cached ?? rates.input) +
    cacheWriteTokens * (rates.cacheWrite ?? rates.input) +
    usage.output * rates.output
  return total / TOKENS_PER_RATE
}
