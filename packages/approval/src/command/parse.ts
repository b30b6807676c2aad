/** One program with its arguments, with the quotes taken off. */
export interface Part {
  words: string[]
  /** As it was written. */
  text: string
  /** The shell will put file names in the place of a word. */
  hasGlob: boolean
}

export interface ParsedCommand {
  parts: Part[]
  /** The files that it redirects to or from. */
  files: string[]
  /** Whether the parts are all that it does. If not, they are only a best guess. */
  isUnderstood: boolean
}

/** The first kind that matches wins. Only what bash and PowerShell read alike is understood. */
const TOKEN = new RegExp(
  Object.entries({
    space: /[ \t]+/,
    separator: /&&|\|\||[|;\n]/,
    discard: /(?<![^ \t])[12]?>(?:&[12]| ?\/dev\/null)(?![^ \t\n;|&])/,
    redirect: /(?:(?<![^ \t\n;|&])\d)?[<>]+&?/,
    group: /[&(){}`\r]/,
    quoted: /'[^']*'|"[^"]*"/,
    escaped: /\\[\s\S]/,
    plain: /[\p{L}\p{N}_.,/:=+~^*?@%-]+/u,
    other: /[\s\S]/,
  })
    .map(([kind, { source }]) => `(?<${kind}>${source})`)
    .join('|'),
  'gu',
)

/** A terminal acts on control keys, PowerShell ends a string at a typographic quote, and both shells expand in "…". */
const UNSAFE_QUOTED = /[^\P{Cc}\n\t]|[‘-‟]|^"[^$`\\]*[$`\\]/u

/** In PowerShell, @name is a variable and --% turns the quoting off. */
const UNSAFE_PLAIN = /^@[\w:]*$|^--%/

/** Splits a command into its parts. It knows a small subset of the shells' syntax, and says when there is more. */
export function parseCommand(command: string): ParsedCommand {
  const parsed: ParsedCommand = { parts: [], files: [], isUnderstood: true }
  let part: Part = { words: [], text: '', hasGlob: false }
  let word: string | undefined
  let isFile = false

  const endWord = () => {
    if (word === undefined) return
    const list = isFile ? parsed.files : part.words
    list.push(word)
    word = undefined
    isFile = false
  }
  const endPart = () => {
    endWord()
    if (part.words.length > 0) parsed.parts.push({ ...part, text: part.text.trim() })
    part = { words: [], text: '', hasGlob: false }
    isFile = false
  }

  for (const { 0: token, groups: is = {} } of command.matchAll(TOKEN)) {
    const isUnsafe = (is.quoted && UNSAFE_QUOTED.test(token)) || (is.plain && UNSAFE_PLAIN.test(token))
    if (isUnsafe || is.redirect || is.group || is.escaped || is.other) parsed.isUnderstood = false
    if (is.separator || is.group) {
      endPart()
      continue
    }
    part.text += token
    if (is.space || is.discard || is.redirect) endWord()
    else if (is.escaped) word = token === '\\\n' ? word : (word ?? '') + token.slice(1)
    else word = (word ?? '') + (is.quoted ? token.slice(1, -1) : token)
    if (is.redirect) isFile = true
    if (is.plain && /[*?]/.test(token)) part.hasGlob = true
  }
  endPart()
  return parsed
}
