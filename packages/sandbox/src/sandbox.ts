import { existsSync, lstatSync, mkdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Launch } from '@tackle/tool-bash'
import { guardRepository, holdPlaceOfRepository } from './git.ts'
import { type Layout, mountArguments, SYSTEM_FOLDERS } from './mounts.ts'
import { isWithin, realPathOf } from './paths.ts'
import { homeFolder } from './places.ts'
import type { Room } from './room.ts'
import { privateSystemFiles, secretsIn, survey } from './survey.ts'

export interface Limits {
  workspace: string
  tackleHome: string
  /** More to read, outside the workspace or in it. */
  readOnly(): string[]
  network: boolean
  isProtected(path: string): boolean
  loadedFiles(): string[]
}

/** Wraps the launches of shells so that they keep to the limits. */
export class Sandbox {
  private readonly limits: Limits
  /**
   * What is bound from the workspace is chosen once, before any command has run. A command could swap a path of its
   * own making for a symlink to anywhere, just as the next sandbox binds it.
   */
  private first: { repositories: string[]; pinnedSecrets: string[] } | undefined

  constructor(limits: Limits) {
    this.limits = limits
  }

  async wrap(launch: Launch, pipes: string, room: Room): Promise<Launch> {
    const { workspace, isProtected } = this.limits
    const [file, ...starter] = await room.starter
    if (!room.isKept) throw new Error("the sandbox's keeper process has ended. Reload the preset.")
    const layout = await this.layOut(pipes, room)
    const guarded = [...layout.readOnly, ...layout.hidden].filter((path) => isWithin(path, workspace))
    const identities = () => guarded.map(identityOf).join()
    const atStart = identities()
    // Only at the top, where a .env usually goes: a look through the whole workspace is too slow for every call.
    const hasNewSecret = () => secretsIn(workspace, isProtected).some((path) => !layout.hidden.includes(path))
    return {
      file,
      args: [...starter, ...mountArguments(layout), '--chdir', workspace, '--', launch.file, ...launch.args],
      env: { ...launch.env, HOME: homeFolder(), TMPDIR: '/tmp' },
      // Replacing a file from outside, as git and editors do, takes away the mount that guarded it.
      isIntact: () => identities() === atStart && !hasNewSecret(),
      release: room.enter(),
    }
  }

  private async layOut(pipes: string, room: Room): Promise<Layout> {
    const { workspace, tackleHome, network, isProtected, loadedFiles } = this.limits
    const readOnly = this.limits.readOnly()
    const isInside = (path: string) => isWithin(path, workspace)
    const git = join(workspace, '.git')
    holdPlaceOfRepository(git, room.marker)
    if (isInside(tackleHome)) mkdirSync(tackleHome, { recursive: true, mode: 0o700 })

    const [own, system, ...others] = await Promise.all([
      survey(workspace, isProtected),
      process.getuid?.() === 0 ? privateSystemFiles('/etc') : [],
      ...readOnly.filter((path) => !isInside(path) && existsSync(path)).map((path) => survey(path, isProtected)),
    ])
    // A secret that its name alone protects is found again wherever its folder is moved.
    const dependsOnPlace = (path: string) => !isProtected(join('/', basename(path)))
    this.first ??= { repositories: own.repositories, pinnedSecrets: own.secrets.filter(dependsOnPlace) }

    const gitParts = [...new Set([git, ...this.first.repositories])].flatMap(guardRepository)
    const guarded = [...gitParts, ...loadedFiles().map(realPathOf)].filter(isInside)
    const isVisible = (path: string) => [workspace, ...readOnly, ...SYSTEM_FOLDERS].some((f) => isWithin(path, f))
    const ownHome = [tackleHome].filter(isVisible)
    // The resolver's config is often a link into /run.
    const resolver = network ? [realPathOf('/etc/resolv.conf')] : []
    const isInPlace = (path: string) => existsSync(path) && realPathOf(path) === path
    return {
      workspace,
      private: new Map([
        ['/tmp', room.tmp],
        [homeFolder(), room.home],
      ]),
      readOnly: [pipes, ...[...readOnly, ...guarded, ...resolver].filter(isInPlace)],
      hidden: [
        ...ownHome.filter((path) => isInPlace(path) && !isWithin(workspace, path)),
        ...[own, ...others].flatMap(({ secrets }) => secrets),
        ...system,
      ],
      pinned: [...guarded, ...readOnly, ...ownHome, ...this.first.pinnedSecrets].filter(isInPlace),
    }
  }
}

/** The birth time tells a file from a later one that got its inode. */
function identityOf(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  return `${stats?.ino}:${stats?.birthtimeMs}`
}
