import { createHmac } from 'node:crypto'
import type * as z from 'zod'
import type { ChannelType } from '../channel-type.ts'
import { requireCodeZero } from './result-code.ts'
import { SignedWebhookSettings, webhookSecrets } from './settings.ts'

export const feishu: ChannelType<z.output<typeof SignedWebhookSettings>> = {
  name: 'feishu',
  settings: SignedWebhookSettings,
  secrets: webhookSecrets,
  // The 20 KB are for the whole body, in which JSON doubles a quote or a line break.
  limit: { size: 9500, unit: 'bytes' },
  rates: [
    { count: 5, perMs: 1000 },
    { count: 100, perMs: 60_000 },
  ],
  // <at user_id="all"> would mention everyone.
  escape: (text) => text.replace(/<(?=\s*at\b)/gi, '<\u200b'),
  async send({ url, secret }, { text }, post) {
    const timestamp = String(Math.floor(Date.now() / 1000))
    const sign = secret && createHmac('sha256', `${timestamp}\n${secret}`).digest('base64')
    const body = { msg_type: 'text', content: { text }, ...(sign && { timestamp, sign }) }
    requireCodeZero(await post(url, { body }))
  },
}
