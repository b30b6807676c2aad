import { createHmac, randomUUID } from 'node:crypto'
import type * as z from 'zod'
import type { ChannelType } from '../channel-type.ts'
import { SignedWebhookSettings, webhookSecrets } from './settings.ts'

export const webhook: ChannelType<z.output<typeof SignedWebhookSettings>> = {
  name: 'webhook',
  settings: SignedWebhookSettings,
  secrets: webhookSecrets,
  takesFiles: () => true,
  async send({ url, secret }, { text, files }, post) {
    const attached = files.map(({ name, bytes }) => ({ name, base64: bytes.toString('base64') }))
    const body = JSON.stringify(files.length > 0 ? { text, files: attached } : { text })
    const headers = { 'content-type': 'application/json; charset=utf-8', ...(secret && signed(body, secret)) }
    await post(url, { body, headers })
  },
}

/** The headers of Standard Webhooks, whose own secrets are Base64 behind `whsec_`. */
function signed(body: string, secret: string): Record<string, string> {
  const id = `msg_${randomUUID()}`
  const timestamp = String(Math.floor(Date.now() / 1000))
  const key = secret.startsWith('whsec_') ? Buffer.from(secret.slice('whsec_'.length), 'base64') : secret
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` }
}
