import { spawnSync } from 'node:child_process'

/** What a file keeps through a write. */
export interface Attributes {
  mode: number
  uid: number
  gid: number
  /** The file that has them, while it is still there. */
  real?: string
}

/**
 * With an ACL, the mode's group bits are the most that any entry grants, so to lose the ACL would hand all of that to
 * the group. Node can neither see nor copy one and GNU cp can, but it takes as long as the rest of an edit. It is run
 * where those bits give more than everybody has, as they do under every ACL that grants anything.
 */
export function copyAcl({ real, mode }: Attributes, descriptor: number): void {
  const beyondOthers = (mode >> 3) & ~mode & 0o7
  if (process.platform !== 'linux' || real === undefined || beyondOthers === 0) return
  spawnSync('/bin/cp', ['--attributes-only', '--preserve=mode,xattr', real, '/dev/fd/3'], {
    stdio: ['ignore', 'ignore', 'ignore', descriptor],
    env: {},
  })
}
