import { mentionOf, openMentionIn } from '@tackle/runtime/mentions'
import type { CommandChoice, PathChoice } from '../../src/protocol.ts'
import { useLoaded } from '../requests.ts'

const COMMAND = /^\/(\S*)$/

export interface SuggestionSources {
  loadCommands?(): Promise<CommandChoice[]>
  loadPaths(prefix: string): Promise<PathChoice[]>
}

export interface Suggestion {
  label: string
  detail?: string
  /** What the text before the caret becomes. */
  completed: string
}

/** The ways to complete `typed`, the text before the caret: a slash command, or a path after an @. */
export function useSuggestions(typed: string, { loadCommands, loadPaths }: SuggestionSources): Suggestion[] {
  const [, command] = COMMAND.exec(typed) ?? []
  const mention = openMentionIn(typed)
  const prefix = mention?.prefix
  const isCommand = command !== undefined
  const commands = useLoaded(async () => (isCommand ? loadCommands?.() : []), [isCommand]).value ?? []
  const found = useLoaded(
    async () => ({ prefix, paths: prefix === undefined ? [] : await loadPaths(prefix) }),
    [prefix],
  )

  if (isCommand) {
    return commands
      .filter(({ name }) => name.startsWith(command))
      .map(({ name, description }) => ({ label: `/${name}`, detail: description, completed: `/${name} ` }))
  }
  // Enter must not take a path that was found for fewer letters.
  if (!mention || !found.value || found.value.prefix !== prefix) return []
  const before = typed.slice(0, mention.start)
  return found.value.paths.map((choice) => ({ label: choice.path, completed: before + mentionOf(choice) }))
}
