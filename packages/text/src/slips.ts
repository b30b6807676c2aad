// The ways in which a model loses text without meaning to, when it writes `after` in place of `before`.

const MASK = '[redacted]'
/** As long as the shortest key that is masked. */
const SECRET = /[\w.+/:~-]{12,}/g
const LINE_NUMBER = /^ *(\d+)\t/
const TEMPLATE_TOKEN = /<\|"\|>|<[|｜][\w▁]{2,40}[|｜]>/

const MAX_PLACEHOLDER_LENGTH = 120
const REMARK = /^(?:\/\/|\/\*|\{\/\*|#|<!--|--|;|%|'|\*|rem\b|[[(<（]|\.{3}|…|(?:the )?rest of\b)/i
const TRAILING_COMMENT = /(?<=\s)(?:\/\/|\/\*|# ).*/
const ELLIPSIS = /\.{3}(?![\w$([{])|…/
/** Beside an ellipsis, one such word is enough. */
const ELISION_WORD =
  /\b(?:rest|remain\w*|existing|unchanged|same|previous|original|other|more|omitted|truncated)\b|其[余他它]|省略|不变|原有|现有|同上/i
const ELISION_PHRASES = [
  /^\W*(?:unchanged|same as before|no changes?(?: here| below| above)?|不变|同上|略)[^\p{L}]*$/iu,
  /^\W*(?:the )?(?:rest|remainder) of (?:the |your )?(?:\w+ )?(?:code|file|class|function|method|implementation|config|content|document)s?(?: goes| here)*\W*$/i,
  /\b(?:rest|remaining|other|existing|previous|original|everything|code)\b.*\b(?:unchanged|omitted|the same|as before|as is)(?: here| below| above)?\W*$/i,
  /^\W*(?:keep |your )?(?:existing|unchanged|previous|original) \w+(?: goes)?(?: here)?\W*$|\bfor brevity\b/i,
  /(?:其[余他它]|原有|现有|以下|剩余).{0,12}(?:不变|省略|同上|同前)|此处省略/,
]

/** Says what is wrong with the new text, if it looks like a slip that would lose some of the old. */
export function findSlip(before: string, after: string): string | undefined {
  if (before.trim() === '') return undefined
  const [oldLines, newLines] = [linesOf(before), linesOf(after)]
  const [had, has] = [new Set(oldLines), new Set(newLines)]
  const added = newLines.filter((line) => !had.has(line))
  const lost = oldLines.filter((line) => !has.has(line))
  if (lost.length === 0) return undefined

  const isShrunk = newLines.length * 2 < oldLines.length
  const placeholder = lost.length > 1 && added.find((line) => isPlaceholder(line, isShrunk))
  if (placeholder) {
    return `"${placeholder}" stands in for text that would be lost. Write that text out, or edit only what changes`
  }
  if (hasLineNumbers(before, after, had)) {
    return "the new lines start with read_file's line numbers. Leave those out"
  }
  if (hidesSecret(before, after, lost)) {
    return `${MASK} is only how a key is shown to you, and it would replace the real one. Edit around that line`
  }
  if (oldLines.length > 1 && isEscapedTwice(after)) {
    return 'the new text is one line with \\n in it. Send real line breaks, escaped once'
  }
  return undefined
}

/** The error for a change that would lose text. */
export function refusal(path: string, loss: string): Error {
  return new Error(`${path} was not changed: ${loss}. If it is meant, use write_file or edit_file with force=true.`)
}

/** A warning about new text that is seldom meant as it is, but loses nothing. */
export function findOddity(before: string, after: string): string | undefined {
  const token = TEMPLATE_TOKEN.exec(after)?.[0]
  if (token && !TEMPLATE_TOKEN.test(before)) {
    return `The text holds ${token}, a token of a chat template. Take it out unless it is meant.`
  }
  if (isEscapedTwice(after) && !before.includes('\\n')) {
    return 'The text is one line with \\n in it. If those are line breaks escaped twice, write it again with real ones.'
  }
  return undefined
}

function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || [])
}

function isPlaceholder(whole: string, isShrunk: boolean): boolean {
  if (whole.length > MAX_PLACEHOLDER_LENGTH) return false
  const line = REMARK.test(whole) ? whole : TRAILING_COMMENT.exec(whole)?.[0]
  if (line === undefined) return false
  if (ELISION_PHRASES.some((phrase) => phrase.test(line))) return true
  if (!ELLIPSIS.test(line)) return false
  // Dots alone are also code, in Python and YAML.
  return ELISION_WORD.test(line) || (isShrunk && !/\p{L}/u.test(line))
}

function hasLineNumbers(before: string, after: string, had: Set<string>): boolean {
  const lines = after.split('\n').filter((line) => line.trim() !== '')
  const numbered = lines.filter((line) => LINE_NUMBER.test(line) && !had.has(line.trim()))
  if (numbered.length === 0) return false
  const copied = numbered.filter((line) => had.has(line.replace(LINE_NUMBER, '').trim()))
  if (copied.length * 2 > numbered.length) return true
  // A table may start its rows with a number, and then the old text did too.
  if (/^ *\d+\t/m.test(before) || numbered.length < lines.length) return false
  const numbers = numbered.map((line) => Number.parseInt(line, 10))
  return numbers.every((number, i) => i === 0 || number > (numbers[i - 1] ?? 0))
}

function hidesSecret(before: string, after: string, lost: string[]): boolean {
  if (after.split(MASK).length <= before.split(MASK).length) return false
  const kept = new Set(after.match(SECRET))
  return lost.some((line) => line.match(SECRET)?.some((word) => !kept.has(word)))
}

/** In a line of code or JSON, `\n` belongs inside quotes. */
function isEscapedTwice(text: string): boolean {
  if (text.trimEnd().includes('\n') || !text.includes('\\n')) return false
  const unquoted = text.replace(/"[^"]*"|'[^']*'|`[^`]*`|\b[A-Za-z]:\\\S*/g, '')
  return unquoted.includes('\\n')
}
