import { createHash } from 'node:crypto'
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { runInThisContext } from 'node:vm'
import { messageOf, tryParseJson } from '@tackle/plumbing'
import type { Jiti } from 'jiti'
import * as z from 'zod'
import { ConfigError } from '../errors.ts'

/** A file of an outside plugin. Whatever is done with it here, a syntax error comes with its `file:line`. */
export interface SourceFile {
  path: string
  source: string
  jiti: Jiti
}

/** What transpiled code awaits between its imports and its body. */
export const AFTER_IMPORTS = '__tackleAfterImports'
/** Change it with anything that changes the output. */
const CACHE_VERSION = 1

export interface Transpiled {
  code: string
  /** Whatever it imports or requires by a literal name, at once or lazily. */
  imports: { id: string; async: boolean }[]
}

/** Turns a module into a function body. With `async`, each import is awaited, and so may the top level be. */
export function transpile(file: SourceFile, async: boolean, cacheFolder: string): Transpiled {
  const digest = (...parts: unknown[]) => createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32)
  const cacheFile = join(cacheFolder, `${digest(file.path, async)}.json`)
  const key = digest(CACHE_VERSION, file.source)
  const stored = existsSync(cacheFile) ? tryParseJson(readFileSync(cacheFile, 'utf8')) : undefined
  const imports = z.array(z.object({ id: z.string(), async: z.boolean() }))
  const cached = z.object({ key: z.literal(key), code: z.string(), imports }).safeParse(stored)
  if (cached.success) return cached.data

  const transpiled = transform(file, async)
  try {
    writeFileSync(`${cacheFile}.${process.pid}`, JSON.stringify({ ...transpiled, key }))
    renameSync(`${cacheFile}.${process.pid}`, cacheFile)
  } catch {
    // Without the cache the next start is only slower.
  }
  return transpiled
}

/** The little that is used of Babel, which jiti carries without its types. */
interface BabelNode {
  type: string
  name?: string
  value?: unknown
  callee?: BabelNode
  arguments?: BabelNode[]
  quasis?: { value: { cooked: string } }[]
}
interface Babel {
  template: { statement: { ast(code: string, options: object): BabelNode } }
  types: { traverseFast(node: BabelNode, visit: (node: BabelNode) => void): void }
}
type Program = BabelNode & { body: BabelNode[] }

function transform({ path, source, jiti }: SourceFile, async: boolean): Transpiled {
  let imports: Transpiled['imports'] | undefined
  const plugin = ({ template, types }: Babel) => ({
    // A CommonJS file need not be strict, and may return early.
    manipulateOptions(_options: unknown, parser: object) {
      if (!/\.c?js$/.test(path)) return
      Object.assign(parser, { sourceType: 'unambiguous', allowReturnOutsideFunction: true })
    },
    // Babel hoists the imports, and the exports of functions, above this statement.
    pre({ ast }: { ast: { program: Program } }) {
      const options = { allowAwaitOutsideFunction: true, placeholderPattern: false }
      if (async) ast.program.body.unshift(template.statement.ast(`await ${AFTER_IMPORTS}()`, options))
    },
    // By now the imports of mere types are gone, and each of the others is a call.
    post({ ast }: { ast: { program: Program } }) {
      const found: Transpiled['imports'] = []
      types.traverseFast(ast.program, (node) => found.push(...importIn(node)))
      imports = found
    },
  })
  const ts = /\.[cm]?tsx?$/.test(path)
  const code = jiti.transform({ filename: path, source, ts, async, babel: { plugins: [plugin] } })
  if (imports) return { code, imports }

  // jiti gives its error in no other way than as a module that exports it.
  const exports = { __JITI_ERROR__: undefined }
  compile(`(function (exports) { ${code} })`, path)(exports)
  const { line, message } = z.object({ line: z.number(), message: z.string() }).parse(exports.__JITI_ERROR__)
  throw syntaxFault(message, `${path}:${line || 1}`)
}

function importIn({ type, callee, arguments: [first] = [] }: BabelNode): Transpiled['imports'] {
  // Babel renames a `require` that the file declares itself, as with createRequire.
  const loader = type === 'CallExpression' && /^(jitiImport|_?require\d*)$/.exec(callee?.name ?? '')?.[0]
  const id = first?.quasis?.length === 1 ? first.quasis[0]?.value.cooked : first?.value
  return loader && typeof id === 'string' ? [{ id, async: loader === 'jitiImport' }] : []
}

export function compile(code: string, path: string): (...scope: unknown[]) => unknown {
  try {
    return runInThisContext(code, { filename: path })
  } catch (error) {
    // Babel lets a few faults through, such as a bad regular expression. Node puts their place first in the stack.
    const line = /:(\d+)\n/.exec(error instanceof Error ? (error.stack ?? '') : '')?.[1]
    throw syntaxFault(messageOf(error), `${path}:${line ?? 1}`)
  }
}

export function parseJson({ path, source }: SourceFile): unknown {
  try {
    return JSON.parse(source)
  } catch (error) {
    const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0)
    throw syntaxFault(messageOf(error), `${path}:${source.slice(0, position).split('\n').length}`)
  }
}

function syntaxFault(message: string, where: string): ConfigError {
  const problem = message
    .trim()
    .split('\n', 1)[0]
    ?.replace(/[.\s]+$/, '')
  return new ConfigError(`a plugin has a syntax error: ${problem}. Correct it, or disable its row.`, { where })
}
