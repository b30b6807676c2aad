import { createHmac } from 'node:crypto'
import type * as z from 'zod'
import type { ChannelType } from '../channel-type.ts'
import { requireCodeZero } from './result-code.ts'
import { SignedWebhookSettings, webhookSecrets } from './settings.ts'

export const dingtalk: ChannelType<z.output<typeof SignedWebhookSettings>> = {
  name: 'dingtalk',
  settings: SignedWebhookSettings,
  secrets: webhookSecrets,
  // The 20,000 bytes are for the whole body, in which JSON doubles a quote or a line break.
  limit: { size: 9500, unit: 'bytes' },
  // One more, and the robot is blocked for ten minutes.
  rates: [{ count: 20, perMs: 60_000 }],
  async send({ url: address, secret }, { text }, post) {
    const url = new URL(address)
    if (secret) {
      const timestamp = String(Date.now())
      url.searchParams.set('timestamp', timestamp)
      url.searchParams.set('sign', createHmac('sha256', secret).update(`${timestamp}\n${secret}`).digest('base64'))
    }
    requireCodeZero(await post(url, { body: { msgtype: 'text', text: { content: text }, at: { isAtAll: false } } }))
  },
}
