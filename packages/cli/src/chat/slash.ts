// What the terminal adds to the runtime's slash commands: completion, /exit and the keys.

import type { Block, ChatCommand, CommandContext } from '@tackle/runtime'
import { nearest } from '@tackle/text'
import type { Completion } from './input.ts'

/** Shown after /help. */
export const KEYS: Block = [
  ['Enter', 'Send; during a turn, queue for its next step'],
  ['Alt-Enter, Ctrl-J', 'New line'],
  ['Up, Down', 'Earlier input'],
  ['Tab', 'Complete a command'],
  ['Esc, Ctrl-C', 'Cancel the turn'],
  ['Ctrl-D', 'Leave'],
]

/** The app leaves when it sees this command's output. */
export const EXIT_COMMAND: ChatCommand = {
  name: 'exit',
  description: 'Leave',
  isImmediate: true,
  run: () => ({ blocks: [] }),
}

/** Throws for a lone word that is nearly a command. Any other text that names none is a message. */
export function rejectMisspelling({ agent, runtime }: CommandContext, text: string): void {
  const word = /^\/([\w-]{4,})$/.exec(text.trimEnd())?.[1]
  const names = word ? runtime.commandsOf(agent).map(({ name }) => name) : []
  const meant = word && !names.includes(word) && nearest(word, names)
  if (!meant) return
  throw new Error(
    `There is no command /${word}. Did you mean "/${meant}"? To send it as a message, put a space before it.`,
  )
}

export function completions(context: CommandContext, text: string): Completion[] {
  const [, name, argument] = /^\/(\S*)(?: (.*))?$/.exec(text) ?? []
  if (name === undefined) return []
  const commands = context.runtime.commandsOf(context.agent)
  if (argument === undefined) {
    const fitting = commands.filter((command) => command.name.startsWith(name))
    const first = fitting.find((command) => command.name === name) ?? fitting[0]
    return fitting.map((command) => {
      const label = `/${command.name}`
      return {
        text: command.argument ? `${label} ` : label,
        label,
        detail: command.description,
        isDefault: command === first,
      }
    })
  }
  const choices = commands.find((command) => command.name === name)?.choices?.(context) ?? []
  return choices
    .filter(({ value, keywords = '' }) => `${value} ${keywords}`.toLowerCase().includes(argument.toLowerCase()))
    .map(({ value, detail, isDefault }) => ({ text: `/${name} ${value}`, label: value, detail, isDefault }))
}
