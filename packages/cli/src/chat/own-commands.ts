// The commands that need the terminal itself: its screen, its clipboard, or a key to confirm.

import type { Attachment, Chat, ChatSummary, Runtime } from '@tackle/runtime'
import { stripControls } from '@tackle/text'
import { Lexer, walkTokens } from 'marked'
import { clipboardCode, copyWithProgram } from './clipboard.ts'
import { readAttachment } from './paths.ts'
import type { Screen } from './screen.ts'
import { counted } from './style.ts'
import type { Transcript } from './transcript.ts'

const LISTED_SESSIONS = 20
const DAY_FILTER = /(?:^|\s)(since|until):(\S*)/g

/** What of the chat on screen a command works with. */
export interface ChatWindow {
  readonly runtime: Runtime
  readonly chat: Chat
  readonly screen: Screen
  readonly transcript: Transcript
  /** These go with the next message. */
  readonly attachments: Attachment[]
  /** Resolves once the user has said yes or no. */
  confirm(question: string): Promise<boolean>
}

interface OwnCommand {
  name: string
  description: string
  argument?: string
  run(argument: string, window: ChatWindow): void | Promise<void>
}

const COMMANDS: OwnCommand[] = [
  {
    name: 'attach',
    description: 'Send an image or a file with the next message',
    argument: 'FILE',
    run(path, { chat, attachments }) {
      if (!path) throw new Error('Name the file: /attach FILE')
      attachments.push(readAttachment(path, chat.agent.session.header.cwd))
    },
  },
  { name: 'copy', description: 'Copy the last answer, or its last block of code', argument: '[code]', run: copy },
  {
    name: 'clear',
    description: 'Clear the screen and start a new session',
    async run(_argument, { chat, screen }) {
      requireIdle(chat)
      screen.clear()
      await chat.enter('/new')
    },
  },
  {
    name: 'sessions',
    description: 'Find sessions by their words, or with since:DAY and until:DAY',
    argument: '[WORDS]',
    run: findSessions,
  },
  { name: 'delete', description: 'Delete another session', argument: 'ID', run: deleteSession },
]

/** A plugin's command keeps its name. */
export function ownCommands({ runtime, chat }: ChatWindow): OwnCommand[] {
  const taken = runtime.commandsOf(chat.agent).map(({ name }) => name)
  return COMMANDS.filter(({ name }) => !taken.includes(name))
}

/** The work that the text asks of the terminal. Undefined if it is for the runtime alone. */
export function findOwnCommand(text: string, window: ChatWindow): (() => void | Promise<void>) | undefined {
  const [, name, argument = ''] = /^\/(\w+)(?:\s+(.*))?$/s.exec(text) ?? []
  if (name === 'undo') return undoWithConsent(argument, window)
  const command = name ? ownCommands(window).find((candidate) => candidate.name === name) : undefined
  return command && (() => command.run(argument, window))
}

/** With nothing to undo, the runtime says why. */
function undoWithConsent(argument: string, window: ChatWindow): (() => Promise<void>) | undefined {
  const { chat, transcript } = window
  const { undoable } = chat.status
  const turn = argument ? Number(argument) : Math.max(...undoable)
  if (chat.state === 'idle' && !undoable.includes(turn)) return undefined
  return async () => {
    requireIdle(chat)
    const files = await chat.history.preview('undo', turn)
    const actions = { restore: 'is restored', remove: 'is removed', none: 'stays' }
    transcript.note(`If turn ${turn} is undone:`)
    transcript.block(files.map(({ path, action, problem }) => [path, problem ? `stays: ${problem}` : actions[action]]))
    if (await window.confirm(`Undo turn ${turn}?`)) await chat.enter(`/undo ${turn}`)
  }
}

async function copy(part: string, { transcript, screen }: ChatWindow): Promise<void> {
  if (part !== '' && part !== 'code') throw new Error('Use /copy for the last answer, or /copy code for its code.')
  const answer = stripControls(transcript.lastAnswer)
  if (!answer) throw new Error('There is no answer to copy yet.')
  const text = part === 'code' ? lastCodeIn(answer) : answer
  const amount = counted(text.split('\n').length, 'line')
  screen.control(clipboardCode(text))
  if (await copyWithProgram(text)) transcript.note(`Copied ${amount}.`)
  else transcript.note(`Asked the terminal to copy ${amount}. If nothing pastes, let it use the clipboard (OSC 52).`)
}

function lastCodeIn(markdown: string): string {
  let code: string | undefined
  walkTokens(Lexer.lex(markdown), (token) => {
    if (token.type === 'code') code = token.text
  })
  if (code === undefined) throw new Error('The last answer has no block of code. /copy copies all of it.')
  return code
}

async function findSessions(query: string, { runtime, transcript }: ChatWindow): Promise<void> {
  const days = new Map([...query.matchAll(DAY_FILTER)].map(([, name, day]) => [name, day]))
  const text = query.replace(DAY_FILTER, ' ')
  const limit = LISTED_SESSIONS + 1
  const found = await runtime.chats.search({ text, since: days.get('since'), until: days.get('until'), limit })
  if (found.length === 0) return transcript.note(query ? 'No session matches.' : 'This folder has no session yet.')
  transcript.block(found.slice(0, LISTED_SESSIONS).map((session) => [session.id, describeSession(session)]))
  const more = found.length === limit ? 'There are older ones: add words, or until:DAY. ' : ''
  transcript.note(`${more}/resume ID continues one, and /delete ID deletes it.`)
}

async function deleteSession(partOfId: string, window: ChatWindow): Promise<void> {
  const { runtime, chat, transcript } = window
  if (!partOfId) throw new Error('Name the session: /delete ID. /sessions lists them.')
  requireIdle(chat)
  const [session, ...others] = runtime.chats.list(Number.POSITIVE_INFINITY).filter(({ id }) => id.includes(partOfId))
  if (!session) throw new Error(`There is no session "${partOfId}". /sessions lists them.`)
  if (others.length > 0) throw new Error(`"${partOfId}" is in ${others.length + 1} ids. Give more of one.`)
  if (session.id === chat.id) throw new Error('That is this session. Leave it with /new first.')
  transcript.block([[session.id, describeSession(session)]])
  if (!(await window.confirm('Delete it for good, with its undo data?'))) return
  await runtime.chats.delete(session.id)
  transcript.note(`Deleted ${session.id}.`)
}

function describeSession({ updatedAt, title, match }: ChatSummary): string {
  const time = new Date(updatedAt).toLocaleString('sv').slice(0, 16)
  return `${time}  ${title}${match ? ` · ${match}` : ''}`
}

function requireIdle(chat: Chat): void {
  if (chat.state !== 'idle') throw new Error('A turn is running. Wait for its end, or cancel it with Esc.')
}
