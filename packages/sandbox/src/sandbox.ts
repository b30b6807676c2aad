import { mkdirSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import type { Launch } from '@tackle/tool-bash'
import { shellArguments } from './command-line.ts'
import { guardRepository, holdPlaceOfRepository } from './git.ts'
import { type Layout, SYSTEM_FOLDERS } from './mounts.ts'
import { isWithin, realPathOf, statOf } from './paths.ts'
import { homeFolder } from './places.ts'
import type { SessionSpace } from './session-space.ts'
import { type Findings, privateSystemFiles, Survey } from './survey.ts'

interface Limits {
  workspace: string
  tackleHome: string
  /** More to read, outside the workspace or in it. */
  readOnly(): string[]
  network: boolean
  isProtected(path: string): boolean
  loadedFiles(): string[]
  warn(text: string): void
}

/** Wraps the launches of shells so that they keep to the limits. */
export class Sandbox {
  private readonly limits: Limits
  private readonly survey: Survey
  /**
   * What is bound from the workspace is chosen only while no command can run. One could swap a path of its own making
   * for a symlink to anywhere, just as the next sandbox binds it.
   */
  private bound: Findings | undefined
  private running = 0
  /** A secret stays one, though a command removes the symlink whose name gave it away. */
  private readonly secrets = new Set<string>()
  private readonly knownRepositories = new Set<string>()

  constructor(limits: Limits) {
    this.limits = limits
    this.survey = new Survey(limits.workspace, limits.isProtected)
  }

  async wrap(launch: Launch, pipes: string, space: SessionSpace): Promise<Launch> {
    const { workspace, tackleHome } = this.limits
    const starter = await space.starter()
    holdPlaceOfRepository(join(workspace, '.git'), space)
    if (isWithin(tackleHome, workspace)) mkdirSync(tackleHome, { recursive: true, mode: 0o700 })
    const wasIdle = this.running === 0
    const found = await this.survey.look()
    const others = await this.secretsOutside()
    this.noteRepositories(found)
    for (const path of found.secrets) this.secrets.add(path)
    const secrets = [...this.secrets].filter(isInPlace)
    if (!this.bound || (wasIdle && this.running === 0)) this.bound = { ...found, secrets }

    const layout = this.layOut(pipes, space, this.bound, [...secrets, ...others])
    const args = [...shellArguments(layout, space, starter), launch.file, ...launch.args]
    const leave = space.use()
    this.running++
    return {
      file: '/bin/sh',
      args,
      env: { ...launch.env, HOME: homeFolder(), TMPDIR: '/tmp' },
      isIntact: this.watch(layout, found),
      release: () => {
        this.running--
        leave()
      },
    }
  }

  /** Gives the test of whether a sandbox that starts now still guards all that it should. */
  private watch(layout: Layout, atStart: Findings): () => Promise<boolean> {
    const guarded = [...layout.readOnly, ...layout.hidden].filter((path) => isWithin(path, layout.workspace))
    // Replacing a file from outside, as git and editors do, takes away the mount that guarded it.
    const identities = () => guarded.map(identityOf).join()
    const first = identities()
    const known = new Set([...atStart.secrets, ...atStart.repositories])
    return async () => {
      const now = await this.survey.lookAgain()
      this.noteRepositories(now)
      return [...now.secrets, ...now.repositories].every((path) => known.has(path)) && identities() === first
    }
  }

  /** A guard keeps a new repository from changing, but whoever made it has already chosen its config. */
  private noteRepositories({ repositories }: Findings): void {
    const { workspace, warn } = this.limits
    for (const git of repositories.filter((path) => !this.knownRepositories.has(path))) {
      this.knownRepositories.add(git)
      const advice = 'If a command made it, check its config and hooks before you run git in the workspace.'
      if (this.bound) warn(`The repository ${relative(workspace, git).toWellFormed()} is new. ${advice}`)
    }
  }

  private async secretsOutside(): Promise<string[]> {
    const { workspace, readOnly, isProtected } = this.limits
    const outside = readOnly().filter((path) => !isWithin(path, workspace))
    const found = await Promise.all(outside.map((path) => new Survey(path, isProtected).look()))
    const system = process.getuid?.() === 0 ? privateSystemFiles('/etc') : []
    return [...found.flatMap(({ secrets }) => secrets), ...system]
  }

  private layOut(pipes: string, space: SessionSpace, bound: Findings, secrets: string[]): Layout {
    const { workspace, tackleHome, network, isProtected, loadedFiles } = this.limits
    const readOnly = this.limits.readOnly()
    const isVisible = (path: string) => [workspace, ...readOnly, ...SYSTEM_FOLDERS].some((f) => isWithin(path, f))
    // A secret that its name alone protects is found again wherever its folder is moved.
    const dependsOnPlace = (path: string) => !isProtected(join('/', basename(path)))

    const repositories = [...new Set([join(workspace, '.git'), ...bound.repositories])]
    const gitParts = repositories.flatMap((git) => guardRepository(git, workspace, space))
    const guarded = [...gitParts, ...loadedFiles().map(realPathOf)].filter((path) => isWithin(path, workspace))
    const ownHome = [tackleHome].filter(isInPlace)
    // The resolver's config is often a link into /run.
    const resolver = network ? [realPathOf('/etc/resolv.conf')] : []
    const readable = [...readOnly, ...guarded, ...resolver].filter(isInPlace)
    return {
      workspace,
      private: new Map([
        ['/tmp', space.tmp],
        [homeFolder(), space.home],
      ]),
      readOnly: [pipes, ...readable],
      hidden: [...ownHome, ...secrets].filter((path) => isVisible(path) && !isWithin(workspace, path)),
      pinned: [...guarded, ...readOnly, ...ownHome, ...bound.secrets.filter(dependsOnPlace)].filter(isInPlace),
    }
  }
}

function isInPlace(path: string): boolean {
  return statOf(path) !== undefined && realPathOf(path) === path
}

/** The birth time tells a file from a later one that got its inode. */
function identityOf(path: string): string {
  const stats = statOf(path)
  return `${stats?.ino}:${stats?.birthtimeMs}`
}
