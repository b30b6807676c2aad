import { lstatSync } from 'node:fs'
import { type Session, ToolError } from '@tackle/host'
import { countLines, decode, isBinary, refusal, TextDocument, unifiedDiff } from '@tackle/text'
import type { Boundary, ResolvedPath } from '../boundary.ts'
import { explainFailure } from '../failures.ts'
import { type Formats, overrideNamed } from '../formats.ts'
import { absolutePath } from '../path-syntax.ts'
import { missing, Twins } from '../read/missing.ts'
import { isReadOnly, type Snapshot, snapshot } from '../read/open.ts'
import { hashOf, lastSeen, type Sighting, shiftUnread } from '../seen.ts'
import type { Attributes } from './attributes.ts'
import type { ChangeResult, FileChange } from './changes.ts'
import { addsNonAscii, lossByOverwrite, lossInNotebook } from './losses.ts'
import { Overlaps } from './overlaps.ts'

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
  private readonly overlaps = new Overlaps()
  private readonly twins = new Twins()
  private readonly boundary: Boundary
  private readonly formats: Formats
  private readonly session: Session
  private readonly signal: AbortSignal | undefined

  constructor(boundary: Boundary, formats: Formats, session: Session, signal: AbortSignal | undefined) {
    this.boundary = boundary
    this.formats = formats
    this.session = session
    this.signal = signal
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

  private async write(step: Step, change: ChangeOf<'write'>): Promise<ChangeResult> {
    const { path, before, after } = step
    if (after && !change.overwrite)
      throw new Error(`${path.shown} already exists. Edit it, or overwrite it on purpose.`)
    // To delete a file and add it again in one go is a way to overwrite it.
    this.requireFresh(step)
    const bytes = after ?? (before && !isBinary(before.bytes) ? before.bytes : undefined)
    if (!bytes) return this.create(step, change)

    const known = this.identify(step, bytes, change.encoding)
    const old = new TextDocument(bytes, known.encoding)
    const next = await this.making(step, old.rewrite(change.content, this.formats.configured(path.real).lineEnd))
    if (change.checkLoss) {
      const seen = step.sighting ?? lastSeen(this.session, path.real)
      refuse(step, lossInNotebook(path.real, old, next))
      refuse(step, lossByOverwrite(path.real, old.text, next.text, seen))
    }
    this.requireSureEncoding(step, known, old, next)
    const result = await update(step, after && old, next, { ...known, hash: hashOf(next.bytes), unread: [] })
    return { ...result, lines: { before: countLines(old.text), after: countLines(next.text) } }
  }

  private async create(step: Step, change: ChangeOf<'write'>): Promise<ChangeResult> {
    const twin = !step.before && this.twins.of(step.path)
    if (twin) throw new Error(`${step.path.shown} was not created. ${twin}`)
    const given = overrideNamed(change.encoding)
    const { content, encoding, lineEnd } = this.formats.forNew(step.path.real, change.content, given)
    const next = await this.making(step, TextDocument.create(content, encoding, lineEnd))
    const isOverride = given !== undefined
    return update(step, undefined, next, { hash: hashOf(next.bytes), encoding, isOverride, unread: [] })
  }

  private async edit(step: Step, { edit, encoding, checkLoss }: ChangeOf<'edit'>): Promise<ChangeResult> {
    const { real } = step.path
    const bytes = this.existing(step)
    const known = this.identify(step, bytes, encoding)
    const old = new TextDocument(bytes, known.encoding)
    const { lineEnd } = this.formats.configured(real)
    const next = await this.making(step, old.replace(edit(old.text), lineEnd, this.signal))
    if (checkLoss) refuse(step, lossInNotebook(real, old, next))
    this.requireSureEncoding(step, known, old, next)

    const seen = step.sighting ?? lastSeen(this.session, real)
    // An edit does not show the session what else has changed, so a stale file stays stale.
    const hash = seen && this.isStale(step) ? seen.hash : hashOf(next.bytes)
    const growth = seen?.unread?.length ? countLines(next.text) - countLines(old.text) : 0
    return update(step, old, next, { ...known, hash, unread: shiftUnread(seen?.unread, growth) })
  }

  private async move(step: Step, { path, to }: ChangeOf<'move'>): Promise<ChangeResult> {
    const bytes = this.removable(step, path)
    const target = this.stepFor(to)
    if (target.after) throw new Error(`${target.path.shown} already exists, and a move never overwrites.`)
    this.requireFresh(target)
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

  private async making(step: Step, document: Promise<TextDocument>): Promise<TextDocument> {
    try {
      return await document
    } catch (error) {
      this.signal?.throwIfAborted()
      throw new Error(`${explainFailure(error, 'write', step.path.shown).message} Nothing was changed.`)
    }
  }

  /** Throws rather than put text into a file in what may be the wrong encoding. */
  private requireSureEncoding({ path }: Step, known: Sighting, old: TextDocument, next: TextDocument): void {
    if (known.isOverride) return
    const advice = (other: string) =>
      `Read it with encoding=${other}, and try again with the encoding that reads right.`
    if (known.rival && addsNonAscii(old, next)) {
      const doubt = `${path.shown} may be ${known.encoding} or ${known.rival}`
      throw new Error(`${doubt}, so nothing was changed. ${advice(known.rival)}`)
    }
    const rival = known.encoding === 'utf-8' && this.formats.rivalOf(path.real, old.bytes)
    if (rival && IDEOGRAPH.test(next.text) && !IDEOGRAPH.test(old.text)) {
      throw new Error(`${path.shown} is valid UTF-8 but looks like ${rival}, so nothing was changed. ${advice(rival)}`)
    }
  }

  private requireFresh(step: Step): void {
    if (!this.isStale(step)) return
    throw new Error(`${step.path.shown} has changed since this session last saw it. Read it again, then write it.`)
  }

  private existing({ path, before, after }: Step): Buffer {
    if (after) return after
    if (before) throw new Error(`${path.shown} does not exist any more: an earlier change deletes or moves it.`)
    throw missing(path, this.boundary.limits.root)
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
    return this.existing(step)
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
    const rival = this.overlaps.add(step)
    if (rival) throw new Error(`${path.shown} and ${rival.path.shown} overlap on disk. Change them one at a time.`)
    this.files.set(path.real, step)
    return step
  }
}

async function update(
  step: Step,
  old: TextDocument | undefined,
  next: TextDocument,
  sighting: Sighting,
): Promise<ChangeResult> {
  const path = step.path.shown
  const { bytes, encoding } = next
  Object.assign(step, { after: bytes, sighting })
  const action = old ? (old.bytes.equals(bytes) ? 'unchanged' : 'updated') : 'created'
  const diff = await next.diffFrom(old, path)
  return { path, action, encoding, bytes: bytes.length, diff }
}

function refuse({ path }: Step, loss: string | undefined): void {
  if (loss) throw refusal(path.shown, loss)
}
