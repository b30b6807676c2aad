import type { Agent } from '@tackle/host'
import { formatCost } from '@tackle/plumbing'
import type { ChatCommand, Choice } from './commands.ts'
import { shortPath, withTilde } from './phrases.ts'
import { Refusal } from './refusal.ts'

const PLAN_IS_ON = 'Plan mode is on: nothing can be changed until you type /plan accept, or /plan off.'
const ACCEPTED = 'I accept the plan. Carry it out.'
const PLAN_CHOICES: Choice[] = [
  { value: 'accept', detail: 'allow changes, and have the plan carried out' },
  { value: 'off', detail: 'allow changes, and do nothing yet' },
]

/** The commands about the session itself. */
export const SESSION_COMMANDS: ChatCommand[] = [
  {
    name: 'plan',
    description: 'Change nothing until you accept a plan',
    argument: '[TASK|accept|off]',
    yields: true,
    choices: ({ agent }) => (agent.isPlanning ? PLAN_CHOICES : []),
    startsTurn: startsPlanTurn,
    run(argument, { agent }) {
      const word = argument.trim().toLowerCase()
      const isEnding = PLAN_CHOICES.some(({ value }) => value === word)
      if (isEnding && !agent.isPlanning) throw new Refusal('conflict', 'Plan mode is not on. /plan turns it on.')
      // A turn that cannot begin must leave the mode as it was.
      if (startsPlanTurn(argument)) agent.checkModel()
      if (isEnding) agent.preamble.logPlanning(false)
      else if (!agent.isPlanning) agent.preamble.logPlanning(true)
      if (word === '') return { blocks: [PLAN_IS_ON] }
      if (word === 'off') return { blocks: ['Changes are allowed again.'] }
      return { prompt: word === 'accept' ? ACCEPTED : argument }
    },
  },
  {
    name: 'status',
    description: 'Show the session, its model, its tokens and its cost',
    yields: true,
    isImmediate: true,
    run: (_argument, { agent }) => ({ blocks: [describeStatus(agent)] }),
  },
  {
    name: 'rename',
    description: 'Give this session a name',
    argument: 'NAME',
    yields: true,
    isImmediate: true,
    run(title, { agent: { session }, runtime }) {
      if (session.turn === 0) {
        throw new Refusal('conflict', 'A session is stored with its first message. Send one first.')
      }
      runtime.chats.rename(session.header.id, title)
      return { blocks: [`This session is now "${title.trim()}".`] }
    },
  },
]

function startsPlanTurn(argument: string): boolean {
  return !['', 'off'].includes(argument.trim().toLowerCase())
}

function describeStatus(agent: Agent): [string, string][] {
  const { session, contextTokens, contextWindow } = agent
  const { preset, policy, agent: id, confine } = agent.harness.settings
  const limits = [
    policy && `policy ${shortPath(policy)}`,
    id && `agent ${id}`,
    confine && 'confined to the folder',
    agent.isPlanning && 'plan mode',
  ]
  const { input, output, cached, cost } = session.history.spent
  const count = (tokens: number) => tokens.toLocaleString('en')
  const tokens = `${count(input)} in (${count(cached)} cached), ${count(output)} out`
  const share = Math.round((100 * contextTokens) / contextWindow)
  const unknown = session.lastEvent('turn_end') ? 'unknown' : 'none yet'
  return [
    ['Session', `${session.header.id}, ${session.turn} ${session.turn === 1 ? 'turn' : 'turns'}`],
    ['Folder', withTilde(session.header.cwd)],
    ['Preset', [shortPath(preset), ...limits].filter(Boolean).join(', ')],
    ['Model', `${agent.model?.label ?? 'not set'}${agent.effort ? `, effort ${agent.effort}` : ''}`],
    ['Context', `about ${count(contextTokens)} of ${count(contextWindow)} tokens (${share}%)`],
    ['Tokens', input + output > 0 ? tokens : unknown],
    ['Cost', cost === undefined ? unknown : formatCost(cost)],
  ]
}
