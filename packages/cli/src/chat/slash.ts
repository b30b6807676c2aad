// What the terminal adds to the runtime's slash commands: completion, /exit and the keys.

import type { Block, ChatCommand, CommandContext } from '@tackle/runtime'
import { nearest } from '@tackle/text'
import type { Completion } from './menu.ts'

type Described = Pick<ChatCommand, 'name' | 'description' | 'argument'>

/** Shown after /help. */
export const KEYS: Block = [
  ['Enter', 'Send; during a turn, queue for its next step'],
  ['Alt-Enter, Ctrl-J', 'New line'],
  ['Up, Down', 'Queued and earlier input'],
  ['Tab', 'Complete a command, or a path after @'],
  ['!COMMAND', 'Run it in your own shell; with !! the model is not told'],
  ['Ctrl-R', 'Search earlier input'],
  ['Ctrl-G', 'Write the message in $EDITOR'],
  ['Ctrl-O', 'Show all of the last cut result'],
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

export function listOf(commands: Described[]): Block {
  return commands.map(({ name, argument, description }) => [`/${name} ${argument ?? ''}`.trim(), description])
}

/** Throws for a lone word that is nearly a command. Any other text that names none is a message. */
export function rejectMisspelling(text: string, commands: Described[]): void {
  const word = /^\/([\w-]{4,})$/.exec(text.trimEnd())?.[1]
  const names = commands.map(({ name }) => name)
  const meant = word && !names.includes(word) && nearest(word, names)
  if (!meant) return
  throw new Error(
    `There is no command /${word}. Did you mean "/${meant}"? To send it as a message, put a space before it.`,
  )
}

/** `own` are the terminal's commands, which the runtime does not know. */
export function completions(context: CommandContext, text: string, own: Described[]): Completion[] {
  const [, name, argument] = /^\/(\S*)(?: (.*))?$/.exec(text) ?? []
  if (name === undefined) return []
  const commands = context.runtime.commandsOf(context.agent)
  if (argument === undefined) {
    const fitting = [...commands, ...own].filter((command) => command.name.startsWith(name))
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
  const choices = commands.find((command) => command.name === name)?.choices?.(context, argument) ?? []
  return choices
    .filter(({ value, keywords = '' }) => `${value} ${keywords}`.toLowerCase().includes(argument.toLowerCase()))
    .map(({ value, detail, isDefault }) => ({ text: `/${name} ${value}`, label: value, detail, isDefault }))
}
