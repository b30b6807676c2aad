import { existsSync, type Stats } from 'node:fs'
import type { Agent, Context, Session } from '@tackle/host'
import { countLines, TextDocument } from '@tackle/text'
import { Service } from 'cordis'
import type { Boundary, ResolvedPath } from './boundary.ts'
import type { FileTree, FindOptions } from './find/index.ts'
import type { Formats } from './formats.ts'
import { loadPermission, loadRestriction, type PathRule } from './path-rule.ts'
import type { PathTest } from './protected.ts'
import { missing } from './read/missing.ts'
import { snapshot, statPath } from './read/open.ts'
import { type Page, type PageLines, type PageOptions, pageOfText, readPage } from './read/page.ts'
import { noteRead, overridesOf } from './seen.ts'
import type { Caller, ChangeResult, FileChange } from './write/changes.ts'

export interface WorkspaceParts {
  boundary: Boundary
  formats: Formats
  home: string
}

/** A whole text file. */
export interface TextFile {
  /** As it is shown. */
  path: string
  /** Without the BOM, with LF for every line end and U+FFFD for each stray byte. */
  text: string
  encoding: string
}

/** What a search asks of each file. A plain object, since each call of a service's method makes a proxy. */
export interface SearchRules {
  /** The encodings that the session has given for files, by real path. */
  overrides: ReadonlyMap<string, string>
  /** Every encoding that a file may be taken for, beside UTF-8 and UTF-16. */
  legacyEncodings: readonly string[]
  isProtected: PathTest
  /** What a file would be read as, without an override. */
  detectEncoding(real: string, bytes: Uint8Array, partial: boolean): string
}

let writer: Promise<typeof import('./write/index.ts')> | undefined

/** One promise for all, since two imports may settle in either order, and changes are made in the order of the calls. */
function loadWriter() {
  writer ??= import('./write/index.ts')
  return writer
}

/** `ctx.workspace`: which paths may be touched, and the one safe way to read and change files. */
export class Workspace extends Service {
  /** The real path of the working folder. Relative paths start here. */
  readonly root: string
  /** Whether paths outside the root are refused. */
  readonly confined: boolean
  /** Whether every write is refused. */
  readonly readOnly: boolean
  /** The encodings that are tried for a file that is not UTF-8. */
  readonly fallbackEncodings: readonly string[]
  private readonly parts: WorkspaceParts

  /** @internal */
  constructor(ctx: Context, parts: WorkspaceParts) {
    super(ctx, 'workspace')
    this.parts = parts
    this.root = parts.boundary.limits.root
    this.confined = parts.boundary.limits.confined
    this.readOnly = parts.boundary.limits.readOnly
    this.fallbackEncodings = parts.formats.fallbacks
  }

  /** Where a path leads, whether or not it exists. Throws a `denied` ToolError if the limits forbid that use of it. */
  resolve(path: string, intent: 'read' | 'write', session?: Session): ResolvedPath {
    return this.parts.boundary.resolve(path, intent, session)
  }

  /** Resolves a path for reading, and says what is there. If nothing is, the error suggests the nearest names. */
  stat(path: string, session?: Session): ResolvedPath & { stats: Stats } {
    const resolved = this.parts.boundary.resolve(path, 'read', session)
    const stats = statPath(resolved)
    if (!stats) throw missing(resolved, this.root)
    return { ...resolved, stats }
  }

  /** Whether a real path holds secrets. It looks at the name alone, and refuses nothing: approval does the asking. */
  isProtected(realPath: string): boolean {
    return this.parts.boundary.isProtected(realPath)
  }

  /**
   * Lets a confined workspace read one more folder, less its protected files; for one session, if one is given.
   * It lasts until the returned function is called or the calling plugin unloads.
   */
  grantRead(folder: string, session?: Session): () => void {
    const revoke = this.ctx.effect(() => this.parts.boundary.grantRead(folder, session))
    return () => void revoke()
  }

  /** Reads a text file of up to 50 MB. `encoding` overrides detection, and is remembered for the file. */
  async readText(path: string, session: Session, options: { encoding?: string | undefined } = {}): Promise<TextFile> {
    const { file, markRead } = this.openText(path, session, options.encoding)
    markRead(true)
    return file
  }

  /** Reads some lines of a text file of any size, in bounded memory. */
  async readPage(path: string, session: Session, options: PageOptions): Promise<Page> {
    return readPage(this.stat(path, session), session, this.parts.formats, options)
  }

  /** The files under a folder, by the ignore rules that every search shares. */
  async findFiles(path: string, options?: FindOptions): Promise<FileTree> {
    const { findFiles } = await import('./find/index.ts')
    return findFiles(this, path, options)
  }

  /**
   * Makes one change, or all of a list or none of it. Files keep their encoding, line ends, mode, owner and
   * links, and the turn can be undone. Pass the tool's `exec`.
   */
  change(change: FileChange, exec: Caller): Promise<ChangeResult>
  change(changes: FileChange[], exec: Caller): Promise<ChangeResult[]>
  async change(given: FileChange | FileChange[], exec: Caller): Promise<ChangeResult | ChangeResult[] | undefined> {
    const { makeChanges } = await loadWriter()
    const results = await makeChanges(this.parts, [given].flat(), exec)
    return Array.isArray(given) ? results : results[0]
  }

  /** The diff that `change` would make, as a view for a tool's `display.preview`. It changes nothing. */
  async preview(changes: FileChange | FileChange[], agent: Agent): Promise<{ kind: 'diff'; diff: string }> {
    const { planChanges } = await loadWriter()
    const all = [changes].flat()
    // The preview is logged with the question, whatever the answer.
    if (all.some((change) => this.revealsSecrets(change))) {
      return { kind: 'diff', diff: '\\ The change is not shown, since the file is protected\n' }
    }
    const { results } = await planChanges(this.parts, all, { agent })
    return { kind: 'diff', diff: results.map(({ diff }) => diff).join('') }
  }

  /**
   * Runs `work`, such as a formatter, after a change. What it does to these files counts as part of the change: the
   * session can go on writing them, and the turn can be undone.
   */
  async amend<T>(paths: readonly string[], agent: Agent, work: () => Promise<T>): Promise<T> {
    const { amend } = await import('./write/amend.ts')
    return amend(this.parts, paths, agent, work)
  }

  /** Where a path leads, whatever the limits. */
  realPath(path: string): string {
    return this.parts.boundary.realPath(path)
  }

  /** The absolute path as given, each name that a symlink gives it, and last the real path. */
  namesOf(path: string): string[] {
    return this.parts.boundary.namesOf(path)
  }

  /** The test of absolute paths against a glob from the config. Throws if the glob is a slip. */
  loadRule(rule: PathRule, list: 'allow' | 'deny'): Promise<PathTest> {
    return list === 'deny' ? loadRestriction(rule, this.root) : loadPermission(rule, this.root)
  }

  /** Makes more paths protected, until the calling plugin unloads. */
  protect(test: PathTest): () => void {
    const undo = this.ctx.effect(() => this.parts.boundary.protect(test))
    return () => void undo()
  }

  /** The real paths of the folders that `grantRead` has opened to a session. */
  readableFolders(session?: Session): string[] {
    return this.parts.boundary.grantedFolders(session)
  }

  /** Reads a text file for a tool that shows it in another form, and that then says whether it showed all. */
  openText(path: string, session: Session, label?: string): { file: TextFile; markRead(isWhole: boolean): void } {
    const resolved = this.parts.boundary.resolve(path, 'read', session)
    const bytes = snapshot(resolved)?.bytes
    if (!bytes) throw missing(resolved, this.root)
    const sighting = this.parts.formats.identify(bytes, { path: resolved, session, encoding: label })
    const { text, encoding } = new TextDocument(bytes, sighting.misfit ?? sighting.encoding)
    const total = countLines(text)
    return {
      file: { path: resolved.shown, text, encoding },
      markRead: (isWhole) => noteRead(session, resolved.real, sighting, [1, isWhole ? total : 0], total),
    }
  }

  /** Pages a text as `readPage` does a file. */
  pageOfText(text: string, options: PageOptions): Promise<PageLines> {
    return pageOfText(text, options)
  }

  /** What a search needs in order to treat each file as a read would. */
  searchRules(session: Session): SearchRules {
    const { boundary, formats } = this.parts
    return {
      overrides: overridesOf(session),
      legacyEncodings: formats.legacy,
      isProtected: (real) => boundary.isProtected(real),
      detectEncoding: (real, bytes, partial) => formats.detect(real, bytes, { partial }),
    }
  }

  private revealsSecrets({ path }: FileChange): boolean {
    return this.namesOf(path).some((name) => this.isProtected(name)) && existsSync(this.realPath(path))
  }
}
