import * as z from 'zod'

export const WebUrl = z.url({ protocol: /^https?$/, error: 'give a URL that starts with https:// or http://' })
export const Secret = z.string().trim().min(1, 'it is empty')
/** YAML reads an id of digits as a number. */
export const Id = z.union([z.string().trim().min(1), z.int()]).transform(String)

export const WebhookSettings = z.strictObject({ url: WebUrl })
export const SignedWebhookSettings = z.strictObject({ url: WebUrl, secret: Secret.optional() })

/** The keys that make a chat two-way. */
export const CHAT_KEYS = { senders: z.array(Id).min(1).optional(), agent: z.string().min(1).optional() }

export function webhookSecrets({ url, secret }: z.output<typeof SignedWebhookSettings>): (string | undefined)[] {
  return [url, secret]
}
