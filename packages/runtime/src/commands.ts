import type { Agent, Content, TurnResult } from '@tackle/host'
import type { Chat } from './chat.ts'
import type { Block, Output, Terms } from './events.ts'
import type { Runtime } from './runtime.ts'

const COMMAND = /^\/(\S+)(?:\s+(.*))?$/s

export interface CommandContext {
  agent: Agent
  runtime: Runtime
}

/** A value for a command's argument. */
export interface Choice {
  value: string
  detail: string
  /** More words by which to find it. */
  keywords?: string
  /** It is what the session has now. */
  isCurrent?: boolean
  /** It is safe to take on a bare Enter. */
  isDefault?: boolean
}

export interface Reply {
  blocks: Block[]
  /** The command needs an argument: one of these. */
  choices?: Choice[]
  diff?: string
  draft?: string | undefined
  moveTo?: Chat
}

/** A turn to start, or one that the command has started. */
type Prompt = { prompt: string | Content[] } | { turn: Promise<TurnResult> }

/** A slash command as front ends see it: the runtime's own, a front end's, or a plugin's. */
export interface ChatCommand {
  name: string
  description: string
  /** A hint at what follows the name. */
  argument?: string | undefined
  /** It need not wait for the running turn. */
  isImmediate?: boolean
  /** It is newer than the first release, so a plugin may have the name already, and keeps it. */
  yields?: boolean
  /** With this argument it is sure to start a turn, so what is attached would reach the model. */
  startsTurn?(argument: string): boolean
  /** `argument` is what has been typed of it so far. */
  choices?(context: CommandContext, argument?: string): Choice[]
  run(argument: string, context: CommandContext): Reply | Prompt | Promise<Reply | Prompt>
}

export interface Invocation {
  command: ChatCommand
  argument: string
}

/** `own`, then the commands that the agent's plugins add under other names. */
export function commandsOf(agent: Agent, own: readonly ChatCommand[]): ChatCommand[] {
  const added = agent.commands()
  const kept = own.filter(({ name, yields }) => !yields || !added.some((command) => command.name === name))
  const others = added.filter(({ name }) => !kept.some((command) => command.name === name))
  return [
    ...kept,
    ...others.map(({ name, description, argument }) => ({
      name,
      description,
      argument,
      async run(text: string) {
        const result = await agent.evaluateCommand(name, text)
        return typeof result === 'string' ? { blocks: [result || 'Done.'] } : result
      },
    })),
  ]
}

/** Undefined for a message, which may well start with a slash: "/tmp is full". */
export function findInvocation(input: Content[], commands: () => ChatCommand[]): Invocation | undefined {
  const [first] = input
  const [, name, argument = ''] = COMMAND.exec(first?.type === 'text' ? first.text.trimEnd() : '') ?? []
  const command = name === undefined ? undefined : commands().find((candidate) => candidate.name === name)
  return command && { command, argument }
}

export function outputOf({ name }: ChatCommand, { blocks, choices = [], diff, draft, moveTo }: Reply): Output {
  const listed: Terms = choices.map(({ value, detail }) => [`/${name} ${value}`, detail])
  const text = [...blocks, diff?.trimEnd() ?? '', listed].map(plainText).filter(Boolean).join('\n\n')
  return {
    type: 'output',
    command: name,
    text,
    blocks,
    diff,
    draft,
    choices: listed.length > 0 ? listed : undefined,
    moveTo: moveTo?.id,
  }
}

function plainText(block: Block): string {
  if (typeof block === 'string') return block
  const width = Math.max(0, ...block.map(([term]) => term.length))
  return block.map(([term, meaning]) => `${term.padEnd(width)}  ${meaning}`.trimEnd()).join('\n')
}
