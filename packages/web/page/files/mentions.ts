const MAX_PATHS = 200
const MAX_LENGTH = 500

const LINK = /\]\((?:<([^<>\n]{1,500})>|([^()\n]{1,500}))\)/g
const QUOTED = /[`"“「《*]([^`"“”「」《》*\n]{1,500})(?=[`"”」》*])/g
const WORD = /[\p{L}\p{N}_~./\\:-]+/gu
/** Chinese may follow it with no space. */
const UP_TO_EXTENSION = /^.+\.[a-z][a-z\d]{0,7}/i

/** Whatever in a reply may be the path of a file. The server says which of them are. */
export function mentionedPaths(text: string): string[] {
  const linked = [...text.matchAll(LINK)].map(([, bracketed, bare]) => pathOfLink(bracketed ?? bare ?? ''))
  const quoted = [...text.matchAll(QUOTED)].map(([, inner = '']) => inner)
  const named = [...quoted, ...(text.match(WORD) ?? [])].map((word) => UP_TO_EXTENSION.exec(word)?.[0] ?? '')
  const paths = [...linked, ...named].filter(
    (path) => path.trim() && path.length <= MAX_LENGTH && !path.includes('://'),
  )
  return [...new Set(paths)].slice(0, MAX_PATHS)
}

/** Models also write `sandbox:/a.pptx`, `file:///a.pptx` and `a.ts#L12`. */
export function pathOfLink(href: string): string {
  const path = href.replace(/^(sandbox:|file:\/\/(\/(?=[a-z]:))?)/i, '').replace(/(#L\d[\dL-]*|:\d+(:\d+)?)$/, '')
  try {
    return decodeURIComponent(path)
  } catch {
    return path
  }
}
