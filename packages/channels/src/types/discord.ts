import type { RESTPostAPIWebhookWithTokenJSONBody } from 'discord-api-types/v10'
import type * as z from 'zod'
import type { ChannelType } from '../channel-type.ts'
import { formOf } from '../post.ts'
import { WebhookSettings, webhookSecrets } from './settings.ts'

export const discord: ChannelType<z.output<typeof WebhookSettings>> = {
  name: 'discord',
  settings: WebhookSettings,
  secrets: webhookSecrets,
  limit: { size: 2000, unit: 'characters' },
  rates: [
    { count: 5, perMs: 2000 },
    { count: 30, perMs: 60_000 },
  ],
  takesFiles: () => true,
  async send(settings, { text, files }, post) {
    const url = new URL(settings.url)
    // Otherwise a message that Discord fails to save is no error.
    url.searchParams.set('wait', 'true')
    const body: RESTPostAPIWebhookWithTokenJSONBody = { content: text, allowed_mentions: { parse: [] } }
    const parts = Object.fromEntries(files.map((file, index) => [`files[${index}]`, file]))
    await post(url, { body: files.length > 0 ? formOf({ payload_json: JSON.stringify(body) }, parts) : body })
  },
}
