import { setImmediate as breathe } from 'node:timers/promises'
import { type Execution, ToolError } from '@tackle/host'
import type { FoundFile, Workspace } from '@tackle/workspace'
import { builtinEngine } from './engines/builtin.ts'
import type { Engine } from './engines/engine.ts'
import { RipgrepEngine } from './engines/ripgrep.ts'
import { notesOf, type Skipped } from './notes.ts'
import { Page } from './page.ts'
import { type Piece, type ReadOptions, readPieces } from './pieces.ts'
import { parsePattern } from './regex/parse.ts'
import type { Arguments, Found } from './schema.ts'
import { scopeOf } from './scope.ts'

const MAX_NOTE_BYTES = 2048
/** How much is read before the engine gets it. The first batch is smaller, since it often fills the page. */
const BATCH = { firstLength: 512 * 1024, length: 8 * 1024 * 1024, pieces: 1024 }

/** Carries out one call of grep, with the ripgrep at that path or else the built-in engine. */
export async function search(
  args: Arguments,
  workspace: Workspace,
  ripgrep: string | undefined,
  exec: Pick<Execution, 'agent' | 'signal' | 'maxResultBytes'>,
): Promise<Found> {
  const { session } = exec.agent
  const pattern = parsePattern(args.pattern, { ...args, ignoreCase: args.ignore_case })
  const { stats, ...target } = workspace.stat(args.path || '.', session)
  const isNamedFile = stats.isFile()
  if (!isNamedFile && !stats.isDirectory()) throw new Error(`${target.shown} is neither a regular file nor a folder.`)

  const finished = new AbortController()
  const finish = () => finished.abort(exec.signal.reason)
  const { signal } = finished
  exec.signal.throwIfAborted()
  exec.signal.addEventListener('abort', finish)
  try {
    const engine = ripgrep ? new RipgrepEngine(ripgrep, pattern, signal) : builtinEngine(pattern, signal)
    const options = { session, signal, includeIgnored: args.include_ignored }
    const tree = isNamedFile ? undefined : await workspace.findFiles(args.path || '.', options)
    const rules = workspace.searchRules(session)
    const scope = tree && (await scopeOf(tree, args, engine, rules))

    const skipped: Skipped = {
      protected: scope?.protectedFiles ?? [],
      unreadable: tree?.unreadable ?? new Set(),
      large: new Set(),
    }
    const reading: ReadOptions = {
      pattern,
      signal,
      strict: !isNamedFile,
      rules,
      skip(file, reason) {
        if (isNamedFile) throw new ToolError('failed', `${file.shown} ${REFUSALS[reason]}`)
        if (reason !== 'binary') skipped[reason].add(file.shown)
      },
    }
    const noteBytes = Math.min(MAX_NOTE_BYTES, exec.maxResultBytes / 4)
    const page = new Page(args, exec.maxResultBytes - noteBytes)
    await fill(page, engine, batchesOf(scope?.files ?? [{ ...target, relative: '' }], page, reading), signal)
    const notes = notesOf(page, args, { skipped, isNamedFile, maxBytes: noteBytes })
    return { files: page.files, ...(page.nextOffset !== undefined && { nextOffset: page.nextOffset }), notes }
  } finally {
    exec.signal.removeEventListener('abort', finish)
    finish()
  }
}

const REFUSALS = {
  binary: 'is a binary file, and only text is searched.',
  unreadable: 'cannot be read. Check its permissions.',
  large: 'is too large for a multiline search. Search it without multiline.',
}

async function fill(page: Page, engine: Engine, batches: AsyncIterable<Piece[]>, signal: AbortSignal): Promise<void> {
  for await (const batch of batches) {
    for await (const [piece, hits] of engine.match(batch)) {
      page.add(piece, hits)
      if (!page.isOpen) return
    }
    // Reading is synchronous, and matching can be, so timers and a cancel get their turn here.
    await breathe(undefined, { signal })
  }
}

async function* batchesOf(files: AsyncIterable<FoundFile> | FoundFile[], page: Page, reading: ReadOptions) {
  let batch: Piece[] = []
  let room = BATCH.firstLength
  for await (const file of files) {
    for await (const piece of readPieces(file, reading)) {
      batch.push(piece)
      room -= piece.text.length
      if (room > 0 && batch.length < BATCH.pieces) continue
      yield batch
      batch = []
      room = BATCH.length
      if (!page.needsMoreOf(file)) break
    }
  }
  if (batch.length > 0) yield batch
}
