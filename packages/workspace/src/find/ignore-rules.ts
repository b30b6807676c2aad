import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isRepositoryTop } from '@tackle/plumbing'
import { Gitignore } from './gitignore.ts'

/** A .gitignore file, and the way from its folder to the one that is being looked at. */
interface Layer {
  file: Gitignore
  names: string[]
  /** It is a repository's `info/exclude`, which every .gitignore overrules. */
  isExclude?: boolean
}

/** What is ignored in one folder: the deepest .gitignore that speaks of a name decides. */
export class IgnoreRules {
  private readonly folder: string
  /** Deepest first; undefined when .gitignore files do not count. */
  private readonly layers: Layer[] | undefined
  private readonly children = new Map<string, IgnoreRules | undefined>()

  /**
   * The rules for a search that starts in `folder`. They reach up to the nearest repository's top, else to the
   * workspace's root, and never above that root when it confines.
   */
  static startingAt(folder: string, workspace: { root: string; confined: boolean }): IgnoreRules {
    const way = ancestorsOf(folder)
    const root = way.indexOf(workspace.root)
    const reach = workspace.confined ? way.slice(0, Math.max(0, root) + 1) : way
    const repository = reach.findIndex(isRepositoryTop)
    const [top = folder, ...below] = way.slice(0, (repository >= 0 ? repository : Math.max(0, root)) + 1).reverse()
    // Whoever names an ignored folder wants what is in it, so the rules from above end there.
    return below.reduce(
      (rules, next) => rules.within(basename(next)) ?? new IgnoreRules(next, []),
      new IgnoreRules(top, []),
    )
  }

  /** Rules that leave out only `.git`. */
  static none(folder: string): IgnoreRules {
    return new IgnoreRules(folder, undefined)
  }

  private constructor(folder: string, inherited: Layer[] | undefined) {
    const own = inherited && Gitignore.of(folder)
    const excludes = inherited && Gitignore.excludesOf(folder)
    this.folder = folder
    this.layers = inherited && [
      ...(own ? [{ file: own, names: [] }] : []),
      ...inherited,
      ...(excludes ? [{ file: excludes, names: [], isExclude: true }] : []),
    ]
  }

  /** Whether every .gitignore above the folder counts, as a program that reads them all would assume. */
  get inheritsAll(): boolean {
    const inherited = this.layers?.filter(({ names, isExclude }) => names.length > 0 && !isExclude).length
    const above = ancestorsOf(this.folder).slice(1)
    return inherited === above.filter((ancestor) => existsSync(join(ancestor, '.gitignore'))).length
  }

  /** Whether every .gitignore read so far is UTF-8. ripgrep gives up on one that is not, and says nothing. */
  get areUtf8(): boolean {
    const inner = [...this.children.values()]
    return (this.layers ?? []).every(({ file }) => file.isUtf8) && inner.every((rules) => rules?.areUtf8 ?? true)
  }

  ignores(name: string, isFolder: boolean): boolean {
    if (name === '.git') return true
    for (const { file, names } of this.layers ?? []) {
      const verdict = file.verdict([...names, name], isFolder)
      if (verdict !== undefined) return verdict
    }
    return false
  }

  /** The rules in a subfolder, or undefined if it is ignored. */
  within(name: string): IgnoreRules | undefined {
    if (!this.children.has(name)) {
      const layers = this.layers?.map((layer) => ({ ...layer, names: [...layer.names, name] }))
      this.children.set(name, this.ignores(name, true) ? undefined : new IgnoreRules(join(this.folder, name), layers))
    }
    return this.children.get(name)
  }

  /** The rules at the end of a way of subfolders, or undefined if one of them is ignored. */
  along(names: string[]): IgnoreRules | undefined {
    return names.reduce<IgnoreRules | undefined>((rules, name) => rules?.within(name), this)
  }
}

/** The folder itself, then each one above it. */
function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))]
}
