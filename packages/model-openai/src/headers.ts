import type { Connection } from '@tackle/host'

export function headersFor({ apiKey }: Connection): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {}
}
