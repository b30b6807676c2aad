import { isObject } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import type * as z from 'zod'
import { ConfigError } from './error.ts'
import { type ConfigNode, childOf, locate, plainValue } from './node.ts'

/** Checks a config value against a zod schema. A fault names its `file:line`, and `subject` says whose config it is. */
export function validateConfig<T>(schema: z.ZodType<T>, node: ConfigNode, subject: string): T {
  const validKeys = new Map<string, string[]>()
  const result = schema.safeParse(plainValue(node) ?? {}, {
    // A config is checked once, so compiling a fast path for it costs more than it saves.
    jitless: true,
    reportInput: true,
    error(issue) {
      if (issue.code === 'unrecognized_keys') validKeys.set(issue.keys.join(), keysOf(issue.inst))
      return undefined
    },
  })
  if (result.success) return rejectDroppedKeys(schema, node, subject, result.data)

  // A misspelt key also makes the right one go missing, and is the better clue.
  const { issues } = result.error
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]
  const path = issue?.path ?? []
  if (issue?.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys
    throw unknownKey(key, validKeys.get(issue.keys.join()) ?? [], subject, locate(node, [...path, key]))
  }
  const name = path.length > 0 ? `"${path.join('.')}" in ${subject}` : subject
  const shown = JSON.stringify(issue?.input)?.slice(0, 60)
  const problem = issue?.message.replace(/^Invalid (input|option): /, '').replace(/\.$/, '')
  const message = shown === undefined ? `${name} is missing. Add it.` : `${name} cannot be ${shown}: ${problem}.`
  throw new ConfigError(message, { where: locate(node, path) })
}

/** A plain z.object drops a misspelt key without a word. */
function rejectDroppedKeys<T>(schema: z.ZodType<T>, node: ConfigNode, subject: string, parsed: T): T {
  const valid = keysOf(schema)
  if (node.kind !== 'map' || valid.length === 0 || !isObject(parsed)) return parsed
  const dropped = [...node.entries.keys()].find((key) => !valid.includes(key) && !(key in parsed))
  if (dropped === undefined) return parsed
  throw unknownKey(dropped, valid, subject, childOf(node, dropped)?.where)
}

function unknownKey(key: string, valid: string[], subject: string, where: string | undefined): ConfigError {
  const advice = valid.length > 0 ? didYouMean(key, valid) : 'Remove it.'
  return new ConfigError(`unknown key "${key}" in ${subject}. ${advice}`, { where })
}

function keysOf(schema: unknown): string[] {
  return isObject(schema) && isObject(schema.shape) ? Object.keys(schema.shape) : []
}
