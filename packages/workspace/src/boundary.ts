import { effectOf, type GuardedCall, type Session, ToolError, type Verdict } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import { absolutePath, pathWithin } from './path-syntax.ts'
import type { PathTest } from './protected.ts'
import { namesOf, realPath } from './real-path.ts'

/** A path that may be used. */
export interface ResolvedPath {
  /** Absolute, with every symlink followed. Open this, not the path that was given. */
  real: string
  /** For people and models: relative with `/` inside the root, else absolute. */
  shown: string
  /** Whether it is the root or in it. */
  inside: boolean
}

interface Limits {
  root: string
  confined: boolean
  readOnly: boolean
  isTrustStore: PathTest
}

const READ_ONLY = 'The workspace is read-only'

/** Decides which paths may be touched. */
export class Boundary {
  readonly limits: Limits
  private readonly grants = new Set<{ folder: string; session: Session | undefined }>()
  private readonly protections: PathTest[]

  constructor(limits: Limits, protections: PathTest[]) {
    this.limits = limits
    this.protections = protections
  }

  realPath(path: string): string {
    return realPath(absolutePath(path, this.limits.root))
  }

  /** The absolute path as given, each name that a symlink gives it, and the real path. A rule holds for them all. */
  namesOf(path: string): string[] {
    const { root } = this.limits
    return namesOf(absolutePath(path, root), root)
  }

  resolve(path: string, intent: 'read' | 'write', session?: Session): ResolvedPath {
    const { root, confined, readOnly } = this.limits
    if (readOnly && intent !== 'read') throw new ToolError('denied', `${READ_ONLY}, so ${path} cannot be changed.`)
    const real = this.realPath(path)
    if (intent !== 'read' && this.limits.isTrustStore(real)) {
      throw new ToolError(
        'denied',
        `${path} records which projects the user trusts. Only \`${ownCommand()} trust\` changes it.`,
      )
    }
    const way = pathWithin(root, real)
    if (way === undefined && confined && !(intent === 'read' && this.isGranted(path, session))) {
      throw new ToolError('denied', `${path} leads outside the workspace. This session is confined to ${root}.`)
    }
    return { real, shown: way ?? real, inside: way !== undefined }
  }

  isProtected(real: string): boolean {
    return this.protections.some((test) => test(real))
  }

  protect(test: PathTest): () => void {
    this.protections.push(test)
    return () => void this.protections.splice(this.protections.lastIndexOf(test), 1)
  }

  grantRead(folder: string, session: Session | undefined): () => void {
    const grant = { folder: this.realPath(folder), session }
    this.grants.add(grant)
    return () => void this.grants.delete(grant)
  }

  grantedFolders(session: Session | undefined): string[] {
    return [...this.grants].filter((grant) => !grant.session || grant.session === session).map(({ folder }) => folder)
  }

  /** Holds every tool to the limits by what it declares, whether or not it goes through the workspace. */
  guard({ name, access, agent }: GuardedCall): Verdict | undefined {
    const effect = this.limits.readOnly && effectOf(access)
    if (effect) return { kind: 'deny', reason: `${READ_ONLY}, and ${name} ${effect}. Tell the user what you would do.` }
    if (this.limits.confined) for (const path of access?.read ?? []) this.resolve(path, 'read', agent.session)
    for (const path of access?.write ?? []) this.resolve(path, 'write', agent.session)
    return undefined
  }

  private isGranted(path: string, session: Session | undefined): boolean {
    if (this.namesOf(path).some((name) => this.isProtected(name))) return false
    const real = this.realPath(path)
    return this.grantedFolders(session).some((folder) => pathWithin(folder, real) !== undefined)
  }
}
