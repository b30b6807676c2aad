import { runInThisContext } from 'node:vm'
import { messageOf } from '@tackle/plumbing'
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Scalar } from 'yaml'
import { ConfigError } from './error.ts'
import { type ConfigNode, nodeOf } from './node.ts'

const JS_TAG = 'tag:yaml.org,2002:js'
const MAX_NODES = 100_000
const MAX_DEPTH = 64

/** What editors, input methods and blogs put in the place of YAML's own characters. */
const LOOKALIKES: [pattern: RegExp, advice: string][] = [
  [/^```/, 'this line is a Markdown fence, pasted with the text. Remove both fences.'],
  [/^ *\t[ \t]*[^\s#]/, 'this line is indented with a tab. YAML needs spaces.'],
  [
    /^\s*[‐-―−－](\s|$)/,
    'this line starts with a typographic dash (as pasted from a web page). Type "-" in its place.',
  ],
  [
    /^[ -]*(id|name|extends): *['"]?[\w@/.-]*\w[‐-―−]\w/,
    'this name has a typographic dash in it. Type "-" in its place.',
  ],
  [/^[ -]*[\w-]+: *[‘“]/, 'this value is in typographic quotes. Type plain ones in their place.'],
  [/^[ -]*[\u00a0\u3000]/, 'this line is indented with a no-break or full-width space. Type plain spaces.'],
  [/^[ -]*[\w-]+:[\u00a0\u3000]/, 'this line has a no-break or full-width space after the colon. Type a plain one.'],
  [/^[ -]*[\w-]+：/, 'this line has a full-width colon "：". Type ": " in its place.'],
]

/** Parses YAML or JSON. `!!js` values need `allowJs`, and without `runJs` they are left unknown. */
export function parseYaml(text: string, file: string, { allowJs = false, runJs = true } = {}): ConfigNode {
  const lineCounter = new LineCounter()
  const customTags = [{ tag: JS_TAG, resolve: (source: string) => source }]
  // The parser's own check for repeated keys takes quadratic time.
  const document = parseDocument(text, { lineCounter, customTags, prettyErrors: false, uniqueKeys: false })
  const placeOf = (offset: number) => `${file}:${lineCounter.linePos(offset).line}`

  const fault = document.errors[0] ?? document.warnings[0]
  if (fault) {
    const problem = fault.code === 'MULTIPLE_DOCS' ? 'a second document starts here. Remove the "---"' : fault.message
    const message = `this is not valid YAML: ${problem}. Check the indentation, and quote values that start with @ or *.`
    throw findLookalike(text, file) ?? new ConfigError(message, { where: placeOf(fault.pos[0]) })
  }
  return new Converter(document, placeOf, { allowJs, runJs }).convert(document.contents, `${file}:1`, 0)
}

/** A lookalike character often leaves valid YAML with the wrong shape, so callers ask after a failed validation too. */
export function findLookalike(text: string, file: string): ConfigError | undefined {
  let blockIndent = Infinity
  for (const [index, line] of text.split('\n').entries()) {
    // Inside a block of free text, any character is fine.
    const indent = line.search(/[^ ]|$/)
    if (indent > blockIndent || line.trim() === '') continue
    blockIndent = /: +[|>][-+\d]*\s*$/.test(line) ? indent : Infinity
    const advice = LOOKALIKES.find(([pattern]) => pattern.test(line))?.[1]
    if (advice) return new ConfigError(advice, { where: `${file}:${index + 1}` })
  }
  return undefined
}

class Converter {
  private readonly document: Document
  private readonly placeOf: (offset: number) => string
  private readonly options: { allowJs: boolean; runJs: boolean }
  private readonly targets = new Map<unknown, unknown>()
  private count = 0

  constructor(document: Document, placeOf: (offset: number) => string, options: Converter['options']) {
    this.document = document
    this.placeOf = placeOf
    this.options = options
  }

  convert(node: unknown, where: string, depth: number): ConfigNode {
    if (++this.count > MAX_NODES || depth > MAX_DEPTH) {
      throw new ConfigError('the file is too large or too deep once its aliases are expanded. Use fewer.', { where })
    }
    if (isAlias(node)) {
      if (!this.targets.has(node)) this.targets.set(node, node.resolve(this.document))
      const target = this.targets.get(node)
      if (target) return this.convert(target, where, depth + 1)
      throw new ConfigError(`*${node.source} names no anchor. If it is text, put it in quotes.`, { where })
    }
    if (isSeq(node)) {
      const items = node.items.map((item) => this.convert(item, this.place(item, where), depth + 1))
      return { kind: 'list', where, items }
    }
    if (isMap(node)) {
      const entries = new Map<string, ConfigNode>()
      for (const { key, value } of node.items) {
        const name = String(isScalar(key) ? key.value : key)
        const place = this.place(key, where)
        if (entries.has(name))
          throw new ConfigError(`the key "${name}" is given twice. Merge the two.`, { where: place })
        entries.set(name, this.convert(value, place, depth + 1))
      }
      return { kind: 'map', where, entries }
    }
    if (isScalar(node) && node.tag === JS_TAG) return this.evaluate(node, where)
    return { kind: 'scalar', where, value: isScalar(node) ? node.value : null }
  }

  private evaluate(node: Scalar, where: string): ConfigNode {
    if (!this.options.allowJs) throw new ConfigError('!!js works only in a preset. Write the value itself.', { where })
    const expression = String(node.value)
    if (!this.options.runJs) return { kind: 'scalar', where, value: undefined, expression, isUnknown: true }
    try {
      const result = nodeOf(runInThisContext(`(${expression}\n)`, { displayErrors: false }), where)
      return result.kind === 'scalar' ? { ...result, expression } : result
    } catch (cause) {
      throw new ConfigError(`the !!js expression failed: ${messageOf(cause)}. Correct it.`, { where, cause })
    }
  }

  private place(node: unknown, fallback: string): string {
    return isNode(node) && node.range ? this.placeOf(node.range[0]) : fallback
  }
}
