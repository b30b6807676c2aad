import { lstatSync } from 'node:fs'
import { type Session, ToolError } from '@tackle/host'
import { decode, isBinary, TextDocument, unifiedDiff } from '@tackle/text'
import type { Boundary, ResolvedPath } from '../boundary.ts'
import { explainFailure } from '../failures.ts'
import { type Formats, overrideNamed } from '../formats.ts'
import { absolutePath, pathWithin } from '../path-syntax.ts'
import { isReadOnly, missing, type Snapshot, snapshot } from '../read/open.ts'
import { hashOf, lastSeen, type Sighting } from '../seen.ts'
import type { Attributes } from './attributes.ts'
import type { ChangeResult, FileChange } from './changes.ts'

type ChangeOf<Kind> = Extract<FileChange, { kind: Kind }>

/** What is to become of one file. */
export interface Step {
  path: ResolvedPath
  before: Snapshot | undefined
  /** Undefined for no file. */
  after: Buffer | undefined
  /** Those of the file that is moved here. */
  like?: Attributes | undefined
  /** What the session will know of it. */
  sighting?: Sighting | undefined
}

const IDEOGRAPH = /\p{Script=Han}/u

/** Works out a list of changes in memory, each on top of those before it. It throws if any cannot be made. */
export class Plan {
  readonly results: ChangeResult[] = []
  private readonly files = new Map<string, Step>()
  private readonly boundary: Boundary
  private readonly formats: Formats
  private readonly session: Session

  constructor(boundary: Boundary, formats: Formats, session: Session) {
    this.boundary = boundary
    this.formats = formats
    this.session = session
  }

  get steps(): Step[] {
    return [...this.files.values()]
  }

  async add(change: FileChange): Promise<void> {
    const step = this.stepFor(change.path)
    if (change.kind === 'write') this.results.push(await this.write(step, change))
    else if (change.kind === 'edit') this.results.push(await this.edit(step, change))
    else if (change.kind === 'move') this.results.push(await this.move(step, change))
    else if (change.kind === 'delete') this.results.push(await this.delete(step, change))
    else throw new Error('A change needs the kind write, edit, move or delete.')
  }

  private async write(step: Step, { content, overwrite, encoding }: ChangeOf<'write'>): Promise<ChangeResult> {
    const { path, before, after } = step
    if (after && !overwrite) throw new Error(`${path.shown} already exists. Edit it, or overwrite it on purpose.`)
    if (after && this.isStale(step)) {
      throw new Error(`${path.shown} has changed since this session last saw it. Read it again, then write it.`)
    }
    const configured = this.formats.configured(path.real)
    // To delete a text file and add it again in one go is a way to overwrite it.
    const bytes = after ?? (before && !isBinary(before.bytes) ? before.bytes : undefined)
    if (!bytes) {
      const given = overrideNamed(encoding)
      const next = TextDocument.create(content, given ?? configured.encoding ?? 'utf-8', configured.lineEnd)
      return this.update(step, undefined, next, given !== undefined)
    }
    const known = this.identify(step, bytes, encoding)
    const old = new TextDocument(bytes, known.encoding)
    const next = old.rewrite(content, configured.lineEnd)
    return this.update(step, after && old, next, known.isOverride)
  }

  private async edit(step: Step, { edit, encoding }: ChangeOf<'edit'>): Promise<ChangeResult> {
    const bytes = existing(step)
    const known = this.identify(step, bytes, encoding)
    const old = new TextDocument(bytes, known.encoding)
    const next = old.replace(edit(old.text), this.formats.configured(step.path.real).lineEnd)
    return this.update(step, old, next, known.isOverride)
  }

  private async move(step: Step, { path, to }: ChangeOf<'move'>): Promise<ChangeResult> {
    const bytes = this.removable(step, path)
    const target = this.stepFor(to)
    if (target.after) throw new Error(`${target.path.shown} already exists, and a move never overwrites.`)
    const stats = step.before?.stats
    if (stats && stats.nlink > 1) throw new Error(`${step.path.shown} has hard links, which moving it would break.`)
    const own = stats && { mode: stats.mode, uid: stats.uid, gid: stats.gid, real: step.path.real }
    Object.assign(target, { after: bytes, like: step.like ?? own, sighting: step.sighting })
    Object.assign(step, { after: undefined, sighting: undefined })
    const diff = await unifiedDiff({ path: step.path.shown, text: '' }, { path: target.path.shown, text: '' })
    return { path: target.path.shown, action: 'moved', bytes: bytes.length, diff }
  }

  private async delete(step: Step, { path }: ChangeOf<'delete'>): Promise<ChangeResult> {
    const bytes = this.removable(step, path)
    Object.assign(step, { after: undefined, sighting: undefined })
    const text = isBinary(bytes) ? '' : decode(bytes, { fallbacks: this.formats.fallbacks }).text
    const diff = await unifiedDiff({ path: step.path.shown, text }, undefined)
    return { path: step.path.shown, action: 'deleted', bytes: 0, diff }
  }

  private async update(step: Step, old: TextDocument | undefined, making: Promise<TextDocument>, isOverride: boolean) {
    const path = step.path.shown
    const { bytes, encoding, text } = await making.catch((error) => {
      throw new Error(`${explainFailure(error, 'write', path).message} Nothing was changed.`)
    })
    const rival = old && encoding === 'utf-8' && !isOverride && this.formats.rivalOf(step.path.real, old.bytes)
    if (rival && IDEOGRAPH.test(text) && !IDEOGRAPH.test(old.text)) {
      const advice = `Read it with encoding=${rival}, and try again with the encoding that reads right.`
      throw new Error(`${path} is valid UTF-8 but looks like ${rival}, so nothing was changed. ${advice}`)
    }
    // An edit does not show the session what else has changed, so a stale file stays stale.
    const hash = (old && this.isStale(step) && lastSeen(this.session, step.path.real)?.hash) || hashOf(bytes)
    Object.assign(step, { after: bytes, sighting: { hash, encoding, isOverride } })
    const action = old ? (old.bytes.equals(bytes) ? 'unchanged' : 'updated') : 'created'
    const diff = await unifiedDiff(old && { path, text: old.text }, { path, text })
    return { path, action, encoding, bytes: bytes.length, diff } satisfies ChangeResult
  }

  private identify({ path, sighting }: Step, bytes: Buffer, encoding: string | undefined): Sighting {
    if (sighting && !encoding) return sighting
    const { session } = this
    const { misfit, ...found } = this.formats.identify(bytes, { path, session, encoding, isWrite: true })
    if (!misfit) return found
    const advice =
      'Leave the encoding out: it never converts a file. If the text looks garbled, give it in a read first.'
    throw new ToolError('invalid_arguments', `${path.shown} is ${found.encoding}, not ${misfit}. ${advice}`)
  }

  private isStale({ path, before }: Step): boolean {
    const seen = lastSeen(this.session, path.real)
    return before !== undefined && seen !== undefined && seen.hash !== hashOf(before.bytes)
  }

  private removable(step: Step, given: string): Buffer {
    const entry = lstatSync(absolutePath(given, this.boundary.limits.root), { throwIfNoEntry: false })
    if (entry?.isSymbolicLink()) {
      throw new Error(`${given} is a symbolic link to ${step.path.shown}. Only regular files can be moved or deleted.`)
    }
    return existing(step)
  }

  private stepFor(given: string): Step {
    const path = this.boundary.resolve(given, 'write', this.session)
    const known = this.files.get(path.real)
    if (known) return known
    if (/[\\/]\.?$/.test(given)) throw new Error(`${given} names a folder. Give the path of a file.`)
    const before = snapshot(path)
    if (before && isReadOnly(before.stats)) {
      throw new Error(`${path.shown} is read-only: it has no write permission. Ask the user before changing that.`)
    }
    const step = { path, before, after: before?.bytes }
    const rival = this.steps.find((other) => clash(step, other))
    if (rival) throw new Error(`${path.shown} and ${rival.path.shown} overlap on disk. Change them one at a time.`)
    this.files.set(path.real, step)
    return step
  }
}

function existing({ path, after }: Step): Buffer {
  if (!after) throw missing(path)
  return after
}

/** Two hard links to one file, or a file where the other needs a folder. */
function clash(a: Step, b: Step): boolean {
  const [one, other] = [a.before?.stats, b.before?.stats]
  if (one && other) return one.nlink > 1 && one.ino === other.ino && one.dev === other.dev
  return (pathWithin(a.path.real, b.path.real) ?? pathWithin(b.path.real, a.path.real)) !== undefined
}
