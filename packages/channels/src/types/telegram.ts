import type { ApiMethods } from '@grammyjs/types'
import * as z from 'zod'
import type { ChannelType, Receiver } from '../channel-type.ts'
import { formOf, post as postOnce } from '../post.ts'
import { CHAT_KEYS, Id, Secret, WebUrl } from './settings.ts'

const POLL_SECONDS = 25
/** A connection can die with no sign, so a poll that outlasts its own timeout is given up. */
const POLL_DEADLINE_MS = (POLL_SECONDS + 10) * 1000

const Settings = z.strictObject({
  token: Secret,
  chat: Id,
  apiUrl: WebUrl.default('https://api.telegram.org'),
  ...CHAT_KEYS,
})
type Settings = z.output<typeof Settings>
type Arguments<Method extends keyof ApiMethods<never>> = Parameters<ApiMethods<never>[Method]>[0]

const Answer = z.object({ ok: z.boolean(), description: z.string().optional(), result: z.unknown().optional() })
const WithId = z.object({ id: z.number() })
const Updates = z.array(
  z.object({
    update_id: z.number(),
    message: z.object({ chat: WithId, from: WithId.optional(), text: z.string().optional() }).optional(),
  }),
)

export const telegram: ChannelType<Settings> = {
  name: 'telegram',
  settings: Settings,
  secrets: ({ token }) => [token],
  limit: { size: 4096, unit: 'characters' },
  rates: [
    { count: 1, perMs: 1000 },
    { count: 20, perMs: 60_000 },
  ],
  takesFiles: () => true,
  async send(settings, { text, files }, post) {
    const chat_id = settings.chat
    // With no parse_mode, the text has no markup.
    const body: Arguments<'sendMessage'> = { chat_id, text, link_preview_options: { is_disabled: true } }
    resultOf(await post(urlOf(settings, 'sendMessage'), { body }))
    for (const document of files) {
      resultOf(await post(urlOf(settings, 'sendDocument'), { body: formOf({ chat_id }, { document }) }))
    }
  },
  listening(settings) {
    const { token, chat, senders, agent } = settings
    // The digits before the colon are the bot's id, which outlasts a new token.
    const [account = token] = token.split(':')
    return senders && { account, chat, senders, agent, receive: (inbox, signal) => poll(settings, inbox, signal) }
  },
}

async function poll(settings: Settings, inbox: Receiver, signal: AbortSignal): Promise<void> {
  // Asking from an offset acknowledges all that came before it.
  const body: Arguments<'getUpdates'> = {
    offset: Number(inbox.cursor ?? 0),
    timeout: POLL_SECONDS,
    allowed_updates: ['message'],
  }
  const answer = await postOnce(urlOf(settings, 'getUpdates'), { body, timeoutMs: POLL_DEADLINE_MS }, signal)
  const updates = Updates.parse(resultOf(answer))
  const messages = updates.flatMap(({ update_id, message }) => {
    if (!message?.from) return []
    return {
      id: String(update_id),
      chat: String(message.chat.id),
      sender: String(message.from.id),
      text: message.text ?? '',
    }
  })
  const last = updates.at(-1)
  if (last) inbox.accept(messages, String(last.update_id + 1))
  inbox.noteContact()
}

function urlOf({ apiUrl, token }: Settings, method: keyof ApiMethods<never>): string {
  return `${apiUrl.replace(/\/$/, '')}/bot${token}/${method}`
}

function resultOf(answer: unknown): unknown {
  const { data } = Answer.safeParse(answer)
  if (data?.ok) return data.result
  throw new Error(`it answered: ${data?.description ?? "something other than Telegram's JSON. Check apiUrl."}`)
}
