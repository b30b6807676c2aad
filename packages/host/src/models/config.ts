import { statSync } from 'node:fs'
import { join } from 'node:path'
import {
  type ConfigNode,
  type ConfigPath,
  childOf,
  findLookalike,
  locate,
  parseYaml,
  plainValue,
  readConfigText,
  validateConfig,
} from '@tackle/config'
import * as z from 'zod'
import { ConfigError } from '../errors.ts'
import { EFFORTS, type Effort, REASONING_LEVELS } from './effort.ts'

export const CONFIG_VERSION = 1

/** What config.yml says of a provider: all of one that is the user's own, or changes to one that is built in. */
export type ProviderConfig = z.output<ReturnType<typeof providerSchema>>

/** The user's config.yml. */
export interface UserConfig {
  file: string
  /** It differs once the file has changed. */
  stamp: string | undefined
  preset?: string | undefined
  model?: string | undefined
  effort?: Effort | undefined
  fallbackModels?: { label: string; where: string }[] | undefined
  providers: ReadonlyMap<string, ProviderConfig>
  /** The `file:line` of a value. */
  where(...path: ConfigPath): string
}

export function isBaseUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text)
}

export function configStamp(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false })
  return stats && `${stats.ino} ${stats.size} ${stats.ctimeMs}`
}

export function readUserConfig(home: string): UserConfig {
  const file = join(home, 'config.yml')
  const stamp = configStamp(file)
  if (!stamp) return { file, stamp, providers: new Map(), where: () => file }
  const text = readConfigText(file)
  const root = parseYaml(text, file)
  requireKnownVersion(childOf(root, 'version'))
  try {
    const { preset, model, effort, providers, ...rest } = validateConfig(configSchema(), root, 'the config')
    const entries = Object.entries(providers ?? {})
    const misnamed = entries.find(([name]) => !/^[a-z0-9][a-z0-9._-]*$/.test(name))?.[0]
    const where = (...path: ConfigPath) => locate(root, path)
    const fallbackModels = rest.fallbackModels?.map((label, i) => ({ label, where: where('fallbackModels', i) }))
    if (misnamed === undefined) {
      return { file, stamp, preset, model, effort, fallbackModels, providers: new Map(entries), where }
    }
    const advice = 'Use lower-case letters, digits, ".", "_" and "-".'
    throw new ConfigError(`"${misnamed}" is not a name for a provider. ${advice}`, {
      where: where('providers', misnamed),
    })
  } catch (error) {
    throw findLookalike(text, file) ?? (error instanceof ConfigError ? withoutValue(error) : error)
  }
}

// Functions, so that a start without a config.yml builds no schema.
export function configSchema() {
  return z.strictObject({
    version: z.literal(CONFIG_VERSION).optional(),
    preset: z.string().min(1).optional(),
    model: z.string().optional(),
    effort: z.enum(EFFORTS).optional(),
    fallbackModels: z.array(z.string()).optional(),
    providers: z.record(z.string(), providerSchema()).nullish(),
  })
}

function providerSchema() {
  const headerText = z.string().regex(/^[ -~]*$/, 'expected one line of ASCII')
  return z
    .strictObject({
      like: z.string(),
      api: z.string(),
      region: z.string(),
      baseUrl: z.string().refine(isBaseUrl, 'expected a URL that starts with http:// or https://'),
      keyVariable: z.string().regex(/^[A-Z_][A-Z0-9_]*$/, 'expected the name of a variable, such as MY_API_KEY'),
      apiKey: z.string().trim().min(1),
      defaultModel: z.string().min(1),
      contextWindow: z.number().int().min(1024),
      models: z.record(z.string(), factsSchema()),
      toolCalls: z.enum(['native', 'prompt']),
      headers: z.record(z.string().regex(/^[\w-]+$/), headerText),
      body: z.record(z.string(), z.unknown()),
    })
    .partial()
}

export function factsSchema() {
  const rate = z.number().min(0)
  const rates = z.strictObject({ input: rate, output: rate, cached: rate.optional(), cacheWrite: rate.optional() })
  return z
    .strictObject({
      contextWindow: z.number().int().min(1024),
      maxOutputTokens: z.number().int().min(1),
      images: z.boolean(),
      efforts: z.array(z.enum(REASONING_LEVELS)),
      price: rates.extend({ long: rates.extend({ above: z.number().int() }).optional() }),
    })
    .partial()
}

function requireKnownVersion(node: ConfigNode | undefined): void {
  const version = node && plainValue(node)
  if (typeof version !== 'number' || version <= CONFIG_VERSION) return
  const message = `the config has version ${version}, and this tackle reads version ${CONFIG_VERSION}. Upgrade tackle.`
  throw new ConfigError(message, { where: node?.where })
}

/** A value in the wrong place may well be a key. */
function withoutValue({ message, where }: ConfigError): ConfigError {
  const fault = message.slice(where ? where.length + 2 : 0)
  return new ConfigError(fault.replace(/ cannot be .*: /, ' is not valid: '), { where })
}
