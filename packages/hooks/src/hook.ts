import { ConfigError, type Context } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { type Config, EVENTS, type HookEvent } from './config.ts'
import { type Matcher, parseMatcher } from './matcher.ts'

export interface Hook {
  event: HookEvent
  matcher: Matcher
  command: string
  timeout: number
  where: string
}

export function readHooks(config: Config['hooks'], preset: Context['preset']): Hook[] {
  return EVENTS.flatMap((event) =>
    (config?.[event] ?? []).flatMap((group, index) => {
      const matcher = matcherAt(group.matcher, preset.locate('hooks', event, index, 'matcher'))
      return group.hooks.map(({ command, timeout }, position) => {
        return { event, matcher, command, timeout, where: preset.locate('hooks', event, index, 'hooks', position) }
      })
    }),
  )
}

function matcherAt(text: string | null | undefined, where: string): Matcher {
  try {
    return parseMatcher(text)
  } catch (error) {
    throw new ConfigError(`the matcher is not valid (${messageOf(error)}). Write names such as Edit|Write.`, { where })
  }
}
