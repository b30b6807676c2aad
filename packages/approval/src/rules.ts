import { ConfigError } from '@tackle/host'
import type { Config } from './config.ts'

/** An entry of an allow or deny list, with its `file:line`. */
export interface Rule {
  text: string
  where: string
}

export interface Rules {
  allow: Rule[]
  deny: Rule[]
}

export type RuleKind = 'commands' | 'paths' | 'hosts'

export function rulesOf(config: Config, kind: RuleKind, locate: (...path: PropertyKey[]) => string): Rules {
  const listOf = (list: keyof Rules) =>
    (config[list]?.[kind] ?? []).map((text, index) => ({ text, where: locate(list, kind, index) }))
  return { allow: listOf('allow'), deny: listOf('deny') }
}

/** A rule that could never match would be a deny that denies nothing. */
export function malformed({ text, where }: Rule, problem: string): ConfigError {
  return new ConfigError(`the rule ${JSON.stringify(text)} ${problem}`, { where })
}
