import type { Context, Session } from '@tackle/host'
import { Service } from 'cordis'
import type { Boundary, ResolvedPath } from './boundary.ts'

export class Workspace extends Service {
  readonly root: string
  readonly confined: boolean
  readonly readOnly: boolean
  readonly fallbackEncodings: readonly string[]
  private readonly boundary: Boundary

  constructor(ctx: Context, boundary: Boundary, fallbacks: string[]) {
    super(ctx, 'workspace')
    this.boundary = boundary
    this.root = boundary.limits.root
    this.confined = boundary.limits.confined
    this.readOnly = boundary.limits.readOnly
    this.fallbackEncodings = fallbacks
  }

  resolve(path: string, intent: 'read' | 'write', session?: Session): ResolvedPath {
    return this.boundary.resolve(path, intent, session)
  }

  isProtected(realPath: string): boolean {
    return this.boundary.limits.isProtected(realPath)
  }

  grantRead(folder: string, session?: Session): () => void {
    const revoke = this.ctx.effect(() => this.boundary.grantRead(folder, session))
    return () => void revoke()
  }

  encodingOf(_realPath: string, _session: Session): string | undefined {
    return undefined
  }
}
