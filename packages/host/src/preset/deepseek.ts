// Runs a plugin that was written for DeepSeek Harness, where it needs only tools and prompt sections.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isObject, tryParseJson } from '@tackle/plumbing'
import type { Context } from '../context.ts'
import { ConfigError } from '../errors.ts'
import type { Content } from '../messages.ts'
import type { Execution, JsonSchema, Tool } from '../tools/define.ts'
import type { PluginModule } from './load-plugin.ts'
import type { OutsidePlugin } from './outside.ts'
import { packageRootOf } from './packages.ts'

const SERVICES = ['tools', 'systemPrompt']

interface ForeignTool {
  name: string
  description: string
  parameters: JsonSchema
  timeoutMs?: number
  output?: { schema?: JsonSchema; render?(args: unknown, value: unknown): Content[] }
  isConcurrencySafe?(args: unknown): boolean
  presentCall?(args: unknown): { title?: string } | undefined
  finalizeContent?(exec: unknown, result: unknown): Content[] | undefined
  execute(args: unknown, exec: unknown): unknown
}

interface ForeignSection {
  text: string | ((context: object) => string)
  complete?: boolean
}

/** Judged before it runs, by what it imports and by the `dsh` key of its package.json. */
export function isForDeepSeek({ entry, imports }: OutsidePlugin): boolean {
  if ([...imports].some((id) => /^@deepseek-ai\/(dsh-|cordis|schemastery)/.test(id))) return true
  const root = imports.has('@tackle/host') ? undefined : packageRootOf(entry)
  const manifest = root && tryParseJson(readFileSync(join(root, 'package.json'), 'utf8'))
  return isObject(manifest) && isObject(manifest.dsh)
}

export function requireKnownServices(inject: unknown): void {
  const missing = requiredServices(inject).filter((name) => !SERVICES.includes(name))
  if (missing.length > 0) throw unsupported(`the service ${missing.map((name) => `"${name}"`).join(', ')}`)
}

export function adaptFromDeepSeek(plugin: PluginModule): PluginModule {
  return { Config: plugin.Config, apply: (ctx, config) => plugin.apply(facadeOver(ctx), config) }
}

function requiredServices(inject: unknown): string[] {
  if (Array.isArray(inject)) return inject.map(String)
  if (!isObject(inject)) return []
  if ('required' in inject || 'optional' in inject) return requiredServices(inject.required)
  return Object.entries(inject).flatMap(([name, how]) => (isObject(how) && how.required === false ? [] : name))
}

function facadeOver(ctx: Context): Context {
  const services: Record<string, object> = {
    tools: onlyThese('tools', { register: (tool: ForeignTool) => ctx.tools.register(adaptTool(tool)) }),
    systemPrompt: onlyThese('systemPrompt', {
      section({ text, complete }: ForeignSection) {
        if (complete) throw unsupported('to replace the whole system text')
        return ctx.prompt.section(() => (typeof text === 'string' ? text : text({})))
      },
    }),
  }
  // A listener such as tools/pre-execute may be the plugin's safety check, and must not be dropped in silence.
  const listen = (event: string, listener: () => void) => {
    if (event === 'dispose') return ctx.effect(() => listener)
    throw unsupported(`the event "${event}"`)
  }
  const facade: Context = ctx.extend({
    ...services,
    on: listen,
    once: listen,
    get: (name: string) => services[name],
    // Such a block is for a service that may be absent, so skipping it is what its author asks for.
    inject(names: unknown, block: (ctx: Context) => void) {
      if (requiredServices(names).every((name) => SERVICES.includes(name))) block(facade)
    },
  })
  return facade
}

/** Any other member of the service is refused by name, in place of "is not a function". */
function onlyThese(service: string, members: object): object {
  return new Proxy(members, {
    get(target, key) {
      if (typeof key === 'symbol' || key in target || key === 'then') return Reflect.get(target, key)
      throw unsupported(`${service}.${key}`)
    },
  })
}

function adaptTool(tool: ForeignTool): Tool {
  const { name, description, parameters, timeoutMs, output } = tool
  function render(args: unknown, value: unknown): Content[] {
    const content = output?.render?.(args, value) ?? [{ type: 'text', text: JSON.stringify(value) ?? '' }]
    return tool.finalizeContent?.({ name, arguments: args }, { isError: false, value, content }) ?? content
  }
  return {
    name,
    description,
    parameters,
    timeoutMs,
    // It declares no access, so each call asks.
    access: () => ({ opaque: true }),
    isConcurrencySafe: (args) => tool.isConcurrencySafe?.(args) === true,
    output: { schema: output?.schema, render },
    display: { title: (args) => tool.presentCall?.(args)?.title ?? JSON.stringify(args) },
    execute: (args, exec) => tool.execute(args, adaptExecution(name, args, exec)),
  }
}

function adaptExecution(name: string, args: unknown, { id, signal, agent }: Execution): object {
  return { callId: id, rootCallId: id, name, arguments: args, signal, agent, cwd: agent.session.header.cwd }
}

function unsupported(need: string): ConfigError {
  const advice = 'Only those that need just tools and prompt sections load. Disable or remove the row.'
  return new ConfigError(`this DeepSeek Harness plugin needs ${need}, which tackle lacks. ${advice}`)
}
