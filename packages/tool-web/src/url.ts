import { ToolError } from '@tackle/host'

export function parseWebUrl(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url
  if (base) throw new Error(`${base.href} redirects to something that is not a web address. Try another source.`)
  throw new ToolError(
    'invalid_arguments',
    `"${text}" is not a web address. Give a whole URL that starts with https:// or http://.`,
  )
}
