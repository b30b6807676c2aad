import * as z from 'zod'
import type { ChannelType } from '../channel-type.ts'
import { Secret, WebUrl } from './settings.ts'

const Settings = z.strictObject({ url: WebUrl, token: Secret.optional() })

export const ntfy: ChannelType<z.output<typeof Settings>> = {
  name: 'ntfy',
  settings: Settings,
  secrets: ({ url, token }) => [url, token],
  // A body that fills all 4,096 bytes is turned into an attachment.
  limit: { size: 4095, unit: 'bytes' },
  // A server's default: a burst of 60, and then one in five seconds.
  rates: [{ count: 60, perMs: 300_000 }],
  takesFiles: () => true,
  async send({ url, token }, { text, files }, post) {
    const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {}
    await post(url, { body: text, headers })
    for (const { name, bytes } of files) {
      const upload = new URL(url)
      upload.searchParams.set('filename', name)
      await post(upload, { method: 'PUT', body: bytes, headers })
    }
  },
}
