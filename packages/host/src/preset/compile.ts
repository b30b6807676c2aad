import { runInThisContext } from 'node:vm'
import { messageOf } from '@tackle/plumbing'
import type { Jiti } from 'jiti'
import * as z from 'zod'
import { ConfigError } from '../errors.ts'

/** A file of an outside plugin. Whatever is done with it here, a syntax error comes with its `file:line`. */
export interface SourceFile {
  path: string
  source: string
  jiti: Jiti
}

const TransformFault = z.object({ line: z.number(), message: z.string() })

export function transpile({ path, source, jiti }: SourceFile, async: boolean): string {
  const code = jiti.transform({ filename: path, source, ts: /\.[cm]?tsx?$/.test(path), async })
  const fault = /^exports\.__JITI_ERROR__ = (.*)/s.exec(code)?.[1]
  if (!fault) return code
  const { line, message } = TransformFault.parse(JSON.parse(fault))
  throw syntaxFault(message, `${path}:${line || 1}`)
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
