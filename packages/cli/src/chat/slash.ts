import { catalog, listPresets } from '@tackle/catalog'
import type { Agent } from '@tackle/host'
import { fileOfPreset } from '@tackle/host/internal'
import { describeExplanation } from '../explanations.ts'
import { oneLine } from '../output.ts'
import type { Conversation } from './conversation.ts'
import type { Completion } from './input.ts'
import { definitions } from './layout.ts'
import { shortPath } from './status.ts'
import { counted, inert, style } from './style.ts'

const LISTED_SESSIONS = 50
const COMMAND = /^\/([\p{L}\p{N}_:-]+)(?:\s+(.*))?$/su

const KEYS = [
  ['Enter', 'Send; during a turn, queue for its next step'],
  ['Alt-Enter, Ctrl-J', 'New line'],
  ['Up, Down', 'Earlier input'],
  ['Tab', 'Complete a command'],
  ['Esc, Ctrl-C', 'Cancel the turn'],
  ['Ctrl-D', 'Leave'],
] as const

/** What a command may do to the chat around it. */
interface Controls {
  conversation: Conversation
  /** Puts text in the input box. */
  fill(text: string): void
  leave(): void
}

interface SlashCommand {
  name: string
  description: string
  argument?: string
  /** It need not wait for the running turn. */
  isImmediate?: boolean
  choices?(agent: Agent): { value: string; detail: string; keywords?: string; isDefault?: boolean }[]
  run(argument: string, controls: Controls): unknown
}

const BUILT_IN: SlashCommand[] = [
  {
    name: 'help',
    description: 'List the commands and keys',
    isImmediate: true,
    run(_argument, { conversation }) {
      const commands = commandsOf(conversation.agent).map(
        ({ name, argument, description }) => [`/${name}${argument ? ` ${argument}` : ''}`, description] as const,
      )
      list(conversation, commands)
      list(conversation, KEYS)
    },
  },
  {
    name: 'tools',
    description: 'List the tools, and why any is hidden',
    isImmediate: true,
    run(_argument, { conversation }) {
      const { agent, transcript } = conversation
      const tools = agent.permittedTools().map(({ name, description }) => [name, firstSentence(description)] as const)
      const others = agent.explain().filter(({ status }) => !['visible', 'indirect', 'absent'].includes(status))
      if (tools.length === 0) transcript.note('No tool is visible. /why TOOL says why.')
      list(conversation, tools)
      if (others.length > 0) transcript.note(`${counted(others.length, 'tool')} not visible:`)
      list(
        conversation,
        others.map(({ name, reason }) => [name, reason]),
      )
    },
  },
  {
    name: 'why',
    description: 'Say why a tool is visible or not',
    argument: 'TOOL',
    isImmediate: true,
    choices: (agent) => agent.explain().map(({ name, status }) => ({ value: name, detail: status })),
    run(tools, { conversation: { agent, transcript }, fill }) {
      if (tools) transcript.note(agent.explain(tools.split(/\s+/)).map(describeExplanation).join('\n'))
      else fill('/why ')
    },
  },
  {
    name: 'model',
    description: 'Show the model, or switch to another',
    argument: '[PROVIDER/MODEL]',
    choices: ({ session, model }) => {
      const used = session.events.flatMap((event) => (event.type === 'context' ? event.model : []))
      const labels = new Set([...(model ? [model.label] : []), ...used])
      return [...labels].map((value) => ({ value, detail: value === model?.label ? 'in use' : 'used earlier' }))
    },
    run(argument, { conversation: { agent, transcript } }) {
      const [label, baseUrl] = argument.split(/\s+/)
      if (label) agent.setModel(label, baseUrl)
      const advice = label ? '' : ' To switch: /model PROVIDER/MODEL [BASE-URL]'
      transcript.note(`The model is ${label ? 'now ' : ''}${agent.model?.label ?? 'not set'}.${advice}`)
    },
  },
  {
    name: 'preset',
    description: 'Show the preset, or switch to another',
    argument: '[NAME|FILE]',
    choices: () =>
      listPresets().map(({ name, description, problem }) => ({ value: name, detail: problem ?? description })),
    run(preset, { conversation, fill }) {
      if (preset) return conversation.reload(preset)
      conversation.transcript.note(`The preset is ${shortPath(conversation.agent.harness.settings.preset)}.`)
      return fill('/preset ')
    },
  },
  {
    name: 'reload',
    description: 'Apply changes to the preset, policy and plugins',
    run: (_argument, { conversation }) => conversation.reload(),
  },
  {
    name: 'new',
    description: 'Start a new session with the same settings',
    run(_argument, { conversation }) {
      const { harness, model } = conversation.agent
      return conversation.switchTo({
        ...conversation.options,
        ...{ continue: false, resume: undefined, model: model?.label, baseUrl: model?.baseUrl },
        ...harness.settings,
        preset: fileOfPreset(harness.settings.preset, catalog),
      })
    },
  },
  {
    name: 'resume',
    description: 'Continue another session of this folder',
    argument: '[ID]',
    choices: otherSessions,
    run(id, { conversation, fill }) {
      const { agent, options, transcript } = conversation
      if (!id) return otherSessions(agent).length > 0 ? fill('/resume ') : transcript.note('There is no other session.')
      const { cwd, confine, maxSteps, answer, onWarning } = options
      return conversation.switchTo({ cwd, confine, maxSteps, answer, onWarning, resume: id })
    },
  },
  { name: 'exit', description: 'Leave', isImmediate: true, run: (_argument, { leave }) => leave() },
]

/** The chat's own commands, then those of plugins that have other names. */
export function commandsOf(agent: Agent): SlashCommand[] {
  const added = agent.commands().filter(({ name }) => !BUILT_IN.some((command) => command.name === name))
  return [
    ...BUILT_IN,
    ...added.map(({ name, description }): SlashCommand => {
      const run: SlashCommand['run'] = async (argument, { conversation }) =>
        conversation.transcript.note((await conversation.agent.runCommand(name, argument)) || 'Done.')
      return { name, description, run }
    }),
  ]
}

/** Undefined for a message, which may well start with a path. */
export function parseCommand(text: string): { name: string; argument: string } | undefined {
  const [, name, argument = ''] = COMMAND.exec(text) ?? []
  return name ? { name, argument } : undefined
}

export function completions(agent: Agent, text: string): Completion[] {
  const [, name, argument] = /^\/(\S*)(?: (.*))?$/.exec(text) ?? []
  if (name === undefined) return []
  const commands = commandsOf(agent)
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
  const choices = commands.find((command) => command.name === name)?.choices?.(agent) ?? []
  return choices
    .filter(({ value, keywords = '' }) => `${value} ${keywords}`.toLowerCase().includes(argument.toLowerCase()))
    .map(({ value, detail, isDefault }) => ({ text: `/${name} ${value}`, label: value, detail, isDefault }))
}

function otherSessions({ harness, session }: Agent) {
  const choices = []
  for (const { id, title, updatedAt, parentId, problem } of harness.sessions.list()) {
    if (id === session.header.id || parentId || problem) continue
    const time = new Date(updatedAt).toLocaleString('sv').slice(5, 16)
    if (choices.push({ value: id, detail: `${time}  ${title}`, keywords: title, isDefault: true }) === LISTED_SESSIONS)
      break
  }
  return choices
}

function list({ transcript }: Conversation, entries: readonly (readonly [string, string])[]): void {
  const styled = entries.map(([name, text]) => [style.cyan(inert(name)), inert(text).replaceAll('\n', ' ')] as const)
  transcript.print(definitions(styled, transcript.width))
}

function firstSentence(text: string): string {
  return oneLine(text.trim().split(/(?<=\.)\s|\n/, 1)[0] ?? '')
}
