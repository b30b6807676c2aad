import { type Context, ToolError } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { Attachment, ChannelType, Listening, Post } from './channel-type.ts'
import { recordContact } from './contacts.ts'
import { paceOf } from './pace.ts'
import { post } from './post.ts'
import { splitText } from './split.ts'

/** More would flood a chat, and take some services past their rate. */
const MAX_PIECES = 10

interface Message {
  text: string
  files?: Attachment[] | undefined
  /** What to send in place of the text that is past the limit. Without it, such a message is refused. */
  overflowNote?: string | undefined
}

/** A place that the config names, with its checked settings. */
export class Destination {
  readonly name: string
  readonly type: string
  readonly secrets: string[]
  readonly listening: Listening | undefined
  private readonly channel: ChannelType
  private readonly settings: unknown
  private readonly preset: Context['preset']

  constructor(name: string, channel: ChannelType, settings: unknown, preset: Context['preset']) {
    this.name = name
    this.type = channel.name
    this.channel = channel
    this.settings = settings
    this.preset = preset
    this.secrets = (channel.secrets?.(settings) ?? []).filter((secret) => secret !== undefined)
    this.listening = channel.listening?.(settings)
  }

  /** Gives the number of pieces sent. A message that cannot go whole is refused before any of it goes. */
  async send(message: Message, signal: AbortSignal): Promise<number> {
    const { channel, settings } = this
    const { files = [] } = message
    if (files.length > 0 && !channel.takesFiles?.(settings)) {
      const advice = 'Put what matters in the text, or use another destination.'
      throw new ToolError('invalid_arguments', `"${this.name}" (${this.type}) takes no files. ${advice}`)
    }
    const pieces = this.piecesOf(message)
    const pace = paceOf(JSON.stringify([this.type, settings]), channel.rates)
    const pacedPost: Post = (url, options) => pace.paced(() => post(url, options, signal), signal)
    return pace.inTurn(async () => {
      for (const [index, text] of pieces.entries()) {
        try {
          await channel.send(settings, { text, files: index === pieces.length - 1 ? files : [] }, pacedPost, signal)
        } catch (error) {
          const sent = index > 0 ? ` ${index} of its ${pieces.length} pieces had been sent.` : ''
          throw new Error(`The message to "${this.name}" failed: ${this.noteFailure(error)}${sent}`)
        }
      }
      this.noteContact()
      return pieces.length
    })
  }

  noteContact(problem?: string): void {
    try {
      recordContact(this.preset, this, problem)
    } catch (error) {
      // A full disk is just what someone may be sending word of.
      this.preset.warn(`The last contact with "${this.name}" was not recorded: ${messageOf(error)}`)
    }
  }

  /** Records an error, and gives its text with no secret in it. */
  noteFailure(error: unknown): string {
    const problem = this.secrets.reduce((text, secret) => text.replaceAll(secret, '[redacted]'), messageOf(error))
    this.noteContact(problem)
    return problem
  }

  private piecesOf({ text, overflowNote }: Message): string[] {
    const pieces = splitText(text, this.channel)
    if (pieces.length <= MAX_PIECES) return pieces
    if (overflowNote) return [...pieces.slice(0, MAX_PIECES - 1), ...splitText(overflowNote, this.channel)]
    const problem = `The text would make ${pieces.length} messages on "${this.name}", and the most is ${MAX_PIECES}.`
    throw new ToolError('invalid_arguments', `${problem} Nothing was sent. Shorten it.`)
  }
}
