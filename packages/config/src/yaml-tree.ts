import type { Document, LineCounter } from 'yaml'
import { ConfigError } from './error.ts'
import { findLookalike } from './lookalikes.ts'
import { yaml } from './yaml-library.cjs'

const JS_TAG = 'tag:yaml.org,2002:js'
const MAX_NODES = 100_000
const MAX_DEPTH = 64

/** What a YAML text says, as plain data: its aliases are expanded, and none of its `!!js` has run. */
export type YamlTree = { line: number } & (
  | { kind: 'map'; entries: [string, YamlTree][] }
  | { kind: 'list'; items: YamlTree[] }
  | { kind: 'scalar'; value: unknown }
  | { kind: 'js'; expression: string }
)

/** `file` is only for the errors. */
export function parseTree(text: string, file: string): YamlTree {
  const { LineCounter, parseDocument } = yaml()
  const lineCounter = new LineCounter()
  const customTags = [{ tag: JS_TAG, resolve: (source: string) => source }]
  // The parser's own check for repeated keys takes quadratic time.
  const document = parseDocument(text, { lineCounter, customTags, prettyErrors: false, uniqueKeys: false })

  const fault = document.errors[0] ?? document.warnings[0]
  if (fault) {
    const problem = fault.code === 'MULTIPLE_DOCS' ? 'a second document starts here. Remove the "---"' : fault.message
    const message = `this is not valid YAML: ${problem}. Check the indentation, and quote values that start with @ or *.`
    const where = `${file}:${lineCounter.linePos(fault.pos[0]).line}`
    throw findLookalike(text, file) ?? new ConfigError(message, { where })
  }
  return new Converter(document, lineCounter, file).convert(document.contents, 1, 0)
}

class Converter {
  private readonly yaml = yaml()
  private readonly document: Document
  private readonly lineCounter: LineCounter
  private readonly file: string
  private readonly targets = new Map<unknown, unknown>()
  private count = 0

  constructor(document: Document, lineCounter: LineCounter, file: string) {
    this.document = document
    this.lineCounter = lineCounter
    this.file = file
  }

  convert(node: unknown, line: number, depth: number): YamlTree {
    const { isAlias, isMap, isScalar, isSeq } = this.yaml
    if (++this.count > MAX_NODES || depth > MAX_DEPTH) {
      throw this.fault('the file is too large or too deep once its aliases are expanded. Use fewer.', line)
    }
    if (isAlias(node)) {
      if (!this.targets.has(node)) this.targets.set(node, node.resolve(this.document))
      const target = this.targets.get(node)
      if (target) return this.convert(target, line, depth + 1)
      throw this.fault(`*${node.source} names no anchor. If it is text, put it in quotes.`, line)
    }
    if (isSeq(node)) {
      const items = node.items.map((item) => this.convert(item, this.lineOf(item) ?? line, depth + 1))
      return { kind: 'list', line, items }
    }
    if (isMap(node)) {
      const entries = new Map<string, YamlTree>()
      for (const { key, value } of node.items) {
        const name = String(isScalar(key) ? key.value : key)
        const keyLine = this.lineOf(key) ?? line
        if (entries.has(name)) throw this.fault(`the key "${name}" is given twice. Merge the two.`, keyLine)
        entries.set(name, this.convert(value, keyLine, depth + 1))
      }
      return { kind: 'map', line, entries: [...entries] }
    }
    if (isScalar(node) && node.tag === JS_TAG) return { kind: 'js', line, expression: String(node.value) }
    return { kind: 'scalar', line, value: isScalar(node) ? node.value : null }
  }

  private lineOf(node: unknown): number | undefined {
    return this.yaml.isNode(node) && node.range ? this.lineCounter.linePos(node.range[0]).line : undefined
  }

  private fault(message: string, line: number): ConfigError {
    return new ConfigError(message, { where: `${this.file}:${line}` })
  }
}
