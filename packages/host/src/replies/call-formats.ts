import { isObject, type JsonObject, tryParseJson } from '@tackle/plumbing'
import { parseModelJson } from '../tools/model-json.ts'

export interface WrittenCall {
  name: string
  /** An object, or its JSON. */
  args: unknown
}

/** The calls at the start of a text, and how much of it they take up. */
interface Parsed {
  calls: WrittenCall[]
  length: number
}

/** DeepSeek's DSML, or the same tags with no prefix. */
const DSML = '(?:[｜|]+DSML[｜|]+)?'
const WRAPPER_NAME = `(?:${DSML}(?:function_calls|tool_calls)|(?:\\w+:)?tool_call)`
/** Tags that only enclose calls. Models drop one or the other of a pair, so they are skipped and not matched up. */
const WRAPPERS = new RegExp(`^(?:\\s|</?${WRAPPER_NAME}>|\\[TOOL_CALLS\\])*`)

/** Where call markup begins. The formats of the last line are known well enough to refuse, but not to run. */
export const OPENER = anyOf([
  `<${WRAPPER_NAME}>(?=\\s*(?:[{[<]|\\w[\\w.-]*(?:\\(|\\s*[<{])))`,
  `(?<![^\\n])<${WRAPPER_NAME}>(?=\\s*[\\w.-]*(?![\\s\\S]))`,
  '<function=[^>\\n]*(?:>(?=\\s*(?:[{<]|(?![\\s\\S])))|(?![\\s\\S]))',
  `<${DSML}invoke name="`,
  '\\[TOOL_CALLS\\](?=\\s*\\[|[\\w.-]+[[{])',
  '<\\|tool_call>(?=call:)|<[｜|]tool[▁_]calls?[▁_](?:section_)?begin[｜|]>(?=\\S)',
])
const CLOSER = anyOf([
  `</(?:${WRAPPER_NAME}|function|${DSML}invoke)>`,
  '<tool_call\\|>|<[｜|]tool[▁_]calls?[▁_](?:section_)?end[｜|]>',
])

/** A format in which each argument has a tag. Each pattern is matched at the start of what is left. */
interface TaggedFormat {
  head: RegExp
  /** A value runs to the closing tag that the next argument or the call's end follows, so it may hold such a tag. */
  argument: RegExp
  tail: RegExp
}

const TAGGED_FORMATS: TaggedFormat[] = [
  // Qwen3-Coder. The line break on each side of a value belongs to the tags.
  {
    head: /^<function=([^>\n]+)>/,
    argument: /^\s*<parameter=(?<key>[^>\n]+)>\n?(?<value>[\s\S]*?)\n?<\/parameter>(?=\s*(?:<parameter=|<\/function>))/,
    tail: /^\s*<\/function>/,
  },
  {
    head: new RegExp(`^<${DSML}invoke name="([^"\\n]+)">`),
    argument: new RegExp(
      `^\\s*<${DSML}parameter name="(?<key>[^"\\n]+)"(?: string="(?<isString>true|false)")?>(?<value>[\\s\\S]*?)` +
        `</${DSML}parameter>(?=\\s*(?:<${DSML}parameter |</${DSML}invoke>))`,
    ),
    tail: new RegExp(`^\\s*</${DSML}invoke>`),
  },
  // GLM
  {
    head: /^(\w[\w.-]*)(?=\s*(?:<arg_key>|<\/tool_call>))/,
    argument:
      /^\s*<arg_key>(?<key>[^<]+)<\/arg_key>\s*<arg_value>(?<value>[\s\S]*?)<\/arg_value>(?=\s*(?:<arg_key>|<\/tool_call>))/,
    tail: /^\s*<\/tool_call>/,
  },
]

const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'input']
const LABEL_KEYS = ['name', 'id', 'type']

/** Reads whole calls from the start of `markup` for as long as there are any. */
export function readMarkup(markup: string): { calls: WrittenCall[]; rest: string } {
  const calls: WrittenCall[] = []
  for (let rest = markup; ; ) {
    const next = rest.replace(WRAPPERS, '')
    const parsed = readJson(next) ?? readNamedJson(next) ?? readTagged(next)
    if (!parsed) return { calls, rest: next === '' ? '' : rest }
    calls.push(...parsed.calls)
    rest = next.slice(parsed.length)
  }
}

/** The text after the closing tags at its start. */
export function afterClosers(text: string): string {
  return text.replace(new RegExp(`^(?:\\s*(?:${CLOSER.source}))*`), '')
}

/** The text after a call that cannot be read: past its closing tag, else past its brackets, else none. */
export function afterBrokenCall(text: string): string {
  const closer = CLOSER.exec(text)
  if (closer) return afterClosers(text.slice(closer.index))
  const body = text.replace(WRAPPERS, '')
  const length = jsonLength(body)
  return length > 0 ? body.slice(length).replace(/^[\]}]+/, '') : ''
}

function readJson(text: string): Parsed | undefined {
  const length = jsonLength(text)
  const calls = callsInJson(parseModelJson(text.slice(0, length)))
  return calls && { calls, length }
}

/** Llama's `<function=NAME>{…}</function>`, and Mistral's `NAME[ARGS]{…}`. */
function readNamedJson(text: string): Parsed | undefined {
  const [head, tagged, plain] = /^(?:<function=([^>\n]+)>\s*|([\w.-]+)\[ARGS\])(?=\{)/.exec(text) ?? []
  const name = tagged ?? plain
  if (head === undefined || name === undefined) return undefined
  const end = head.length + jsonLength(text.slice(head.length))
  const args = parseModelJson(text.slice(head.length, end))
  const [tail = ''] = /^\s*<\/function>/.exec(text.slice(end)) ?? []
  return isObject(args) ? { calls: [{ name, args }], length: end + tail.length } : undefined
}

function readTagged(text: string): Parsed | undefined {
  const format = TAGGED_FORMATS.find(({ head }) => head.test(text))
  const [head, name] = format?.head.exec(text) ?? []
  if (!format || head === undefined || name === undefined) return undefined
  const args = new Map<string, unknown>()
  let length = head.length
  for (;;) {
    const tail = format.tail.exec(text.slice(length))
    if (tail) return { calls: [{ name, args: Object.fromEntries(args) }], length: length + tail[0].length }
    const argument = format.argument.exec(text.slice(length))
    const { key = '', value = '', isString } = argument?.groups ?? {}
    // With a closing tag missing, a value has swallowed the next argument.
    if (!argument || args.has(key) || /^<parameter=[\w-]+>$/m.test(value)) return undefined
    args.set(key, isString === 'false' ? (tryParseJson(value) ?? value) : value)
    length += argument[0].length
  }
}

/** One call or a list of them, also in the envelopes of the chat-completions API. */
function callsInJson(value: unknown): WrittenCall[] | undefined {
  const list = isObject(value) && Object.keys(value).join() === 'tool_calls' ? value.tool_calls : value
  const calls = [list].flat().map((item) => {
    if (!isObject(item)) return undefined
    return callIn(isObject(item.function) ? item.function : item)
  })
  return calls.length > 0 && calls.every((call) => call !== undefined) ? calls : undefined
}

function callIn(object: JsonObject): WrittenCall | undefined {
  const [key, ...others] = Object.keys(object).filter((name) => !LABEL_KEYS.includes(name))
  if (typeof object.name !== 'string' || others.length > 0) return undefined
  if (key === undefined) return { name: object.name, args: undefined }
  return ARGUMENT_KEYS.includes(key) ? { name: object.name, args: object[key] } : undefined
}

/** The length of the JSON object or list that the text starts with; 0 if there is none, or it never closes. */
function jsonLength(text: string): number {
  if (!/^[{[]/.test(text)) return 0
  let depth = 0
  let inString = false
  for (const { 0: token, index } of text.matchAll(/\\.|["{}[\]]/gs)) {
    if (token === '"') inString = !inString
    else if (inString) continue
    else if (token === '{' || token === '[') depth++
    else if (--depth === 0) return index + 1
  }
  return 0
}

function anyOf(sources: string[]): RegExp {
  return new RegExp(sources.join('|'))
}
