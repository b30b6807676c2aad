import * as z from 'zod'
import type { ChannelType } from '../channel-type.ts'
import { Secret } from './settings.ts'

const SUBJECT_CHARACTERS = 70
const TIMEOUT_MS = 30_000

const Address = z.string().regex(/@/, 'give an address such as ops@example.com')
const Settings = z.strictObject({
  url: z.url({ protocol: /^smtps?$/, error: 'give a URL such as smtps://smtp.example.com:465' }),
  user: z.string().optional(),
  password: Secret.optional(),
  from: Address,
  to: z.union([Address, z.array(Address).min(1)]),
})

export const email: ChannelType<z.output<typeof Settings>> = {
  name: 'email',
  settings: Settings,
  secrets: ({ url, password }) => [password, ...(new URL(url).password ? [url] : [])],
  takesFiles: () => true,
  async send(settings, { text, files }, _post, signal) {
    const { createTransport } = await import('nodemailer')
    const url = new URL(settings.url)
    const host = url.hostname.replace(/^\[|\]$/g, '')
    const secure = url.protocol === 'smtps:'
    const user = settings.user ?? decodeURIComponent(url.username)
    const pass = settings.password ?? decodeURIComponent(url.password)
    const transport = createTransport({
      host,
      port: Number(url.port) || (secure ? 465 : 587),
      secure,
      // A password never leaves this machine in the clear.
      requireTLS: pass !== '' && !/^(localhost|127\.[\d.]+|::1)$/.test(host),
      auth: pass ? { user: user || settings.from, pass } : undefined,
      connectionTimeout: TIMEOUT_MS,
      socketTimeout: TIMEOUT_MS,
    })
    signal.throwIfAborted()
    const attachments = files.map(({ name, bytes }) => ({ filename: name, content: bytes }))
    const { from, to } = settings
    const { rejected } = await transport.sendMail({ from, to, subject: subjectOf(text), text, attachments })
    if (rejected.length > 0) throw new Error(`the server refused ${rejected.join(', ')}, and took the rest`)
  },
}

function subjectOf(text: string): string {
  const [firstLine = ''] = text.trim().split(/\p{Cc}/u, 1)
  return [...firstLine].slice(0, SUBJECT_CHARACTERS).join('')
}
