import { ToolError } from '@tackle/host'

export function webUrl(text = ''): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url
  if (url?.protocol === 'file:') throw new ToolError('denied', 'The browser opens no file: address. Use read_file.')
  throw new ToolError('invalid_arguments', 'open needs "url": a whole URL that starts with https:// or http://.')
}
