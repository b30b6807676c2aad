import type * as z from 'zod'
import type { ChannelType } from '../channel-type.ts'
import { formOf } from '../post.ts'
import { requireCodeZero } from './result-code.ts'
import { WebhookSettings, webhookSecrets } from './settings.ts'

export const wecom: ChannelType<z.output<typeof WebhookSettings>> = {
  name: 'wecom',
  settings: WebhookSettings,
  secrets: webhookSecrets,
  limit: { size: 2048, unit: 'bytes' },
  rates: [{ count: 20, perMs: 60_000 }],
  // <@id> is a mention.
  escape: (text) => text.replaceAll('<@', '<\u200b@'),
  takesFiles: () => true,
  async send({ url }, { text, files }, post) {
    requireCodeZero(await post(url, { body: { msgtype: 'text', text: { content: text } } }))
    for (const file of files) {
      const upload = new URL(`upload_media${new URL(url).search}`, url)
      upload.searchParams.set('type', 'file')
      const { media_id } = requireCodeZero(await post(upload, { body: formOf({}, { media: file }) }))
      requireCodeZero(await post(url, { body: { msgtype: 'file', file: { media_id } } }))
    }
  },
}
