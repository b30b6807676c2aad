import type { Agent } from '@tackle/host'
import type { ChatCommand, Choice, CommandContext, Reply } from './commands.ts'
import type { Block } from './events.ts'
import {
  diffFiles,
  messagesOfTurns,
  previewFiles,
  REWIND_SCOPES,
  type Restoration,
  requireTurn,
  revertFiles,
  revertsToRewind,
  rewind,
} from './going-back.ts'
import { Refusal } from './refusal.ts'
import { requireRetry } from './standing.ts'

const LISTED_TURNS = 50
const SUMMARY_LENGTH = 60
const END = 'end'
const SCOPE_DETAILS = {
  conversation: 'the model forgets the later turns; the files stay',
  files: 'the files go back; the conversation stays',
  both: 'the conversation and the files',
}

/** The commands that look back over a session's turns. `/undo` is the workspace's own. */
export const HISTORY_COMMANDS: ChatCommand[] = [
  {
    name: 'retry',
    description: 'Try the failed or stopped turn again',
    yields: true,
    run(_argument, { agent }) {
      requireRetry(agent.session)
      return { turn: agent.retry().result }
    },
  },
  {
    name: 'diff',
    description: 'Show what this session, or one turn, has changed in files',
    argument: '[TURN]',
    yields: true,
    isImmediate: true,
    choices: turnChoices,
    async run(argument, { agent }) {
      const turn = turnIn(argument)
      const diff = agent.session.turn === 0 ? '' : await diffFiles(agent, agent.session.folder(), turn)
      return diff ? { blocks: [], diff } : { blocks: ['No file is changed. Shell commands are not tracked.'] }
    },
  },
  {
    name: 'redo',
    description: 'Bring back the file changes that an undo took back',
    argument: '[TURN]',
    yields: true,
    async run(argument, { agent }) {
      return replyOf(await revertFiles(agent, { direction: 'redo', turn: turnIn(argument) }))
    },
  },
  {
    name: 'rewind',
    description: 'Go back to before a turn: the conversation, the files or both',
    argument: '[TURN] [conversation|files|both]',
    yields: true,
    choices: rewindChoices,
    async run(argument, context) {
      const { agent } = context
      if (agent.session.turn === 0) return { blocks: ['There is no turn to go back to.'] }
      const [place = '', word, ...more] = argument.trim().split(/\s+/)
      const turn = place === END ? agent.session.turn + 1 : turnIn(place)
      if (turn === undefined) return { blocks: ['Go back to before which turn?'], choices: rewindChoices(context) }
      requireTurn(turn, agent.session.turn)
      if (word === undefined) return { blocks: await describeRewind(agent, turn), choices: scopeChoices(place) }
      const scope = REWIND_SCOPES.find((known) => known === word)
      if (!scope || more.length > 0) throw new Refusal('invalid', `Give one of: ${REWIND_SCOPES.join(', ')}.`)
      const restoration = await rewind(agent, turn, scope)
      const wayBack = place === END ? [] : [`To take this back: /rewind ${END} ${scope}`]
      return { blocks: [restoration.text, ...wayBack], draft: restoration.draft }
    },
  },
]

function turnIn(argument: string): number | undefined {
  const word = argument.trim()
  if (word === '') return undefined
  if (/^[1-9]\d*$/.test(word)) return Number(word)
  throw new Refusal('invalid', `"${word}" is not the number of a turn. /rewind lists the turns.`)
}

function replyOf({ text, isComplete }: Restoration): Reply {
  if (!isComplete) throw new Refusal('conflict', text)
  return { blocks: [text] }
}

function turnChoices({ agent }: CommandContext): Choice[] {
  const choices = messagesOfTurns(agent.session.events).map((message, index) => {
    const summary = [...message.slice(0, 4 * SUMMARY_LENGTH).replace(/\s+/g, ' ')].slice(0, SUMMARY_LENGTH).join('')
    return { value: String(index + 1), detail: summary, keywords: summary }
  })
  return choices.slice(-LISTED_TURNS).reverse()
}

/** After the number of a turn come the scopes for it. */
function rewindChoices(context: CommandContext, argument = ''): Choice[] {
  const [, place] = /^(\d+|end) /.exec(argument) ?? []
  if (place) return scopeChoices(place)
  return [...turnChoices(context), { value: END, detail: 'the end of the last turn, which takes a rewind back' }]
}

function scopeChoices(place: string): Choice[] {
  return REWIND_SCOPES.map((scope) => ({ value: `${place} ${scope}`, detail: SCOPE_DETAILS[scope] }))
}

async function describeRewind({ session, mount }: Agent, turn: number): Promise<Block[]> {
  const sessionFolder = session.folder()
  const places = { sessionFolder, root: session.header.cwd, home: mount.home }
  const files = await previewFiles(places, revertsToRewind(session.events, sessionFolder, turn))
  const rows: Block = files
    .filter(({ action, problem }) => problem || action !== 'none')
    .map(({ path, action, problem }) => [path, problem ? `left alone: ${problem}` : action])
  return rows.length > 0 ? ['With "files" or "both":', rows] : ['No file would change.']
}
