import { existsSync } from 'node:fs'
import { join, sep } from 'node:path'
import type { Session } from '@tackle/host'
import type { Workspace } from '@tackle/workspace'
import type { Finding } from './finding.ts'
import type { Rule, Rules } from './rules.ts'

type PathRule = Rule & { matches(path: string): boolean }

/** Git runs programs that these files name. A HEAD file makes any folder a repository, with a config of its own. */
const GIT_FILE = /(?:^|\/)(?:\.git|\.gitconfig|\.config\/git)(?:\/|$)|(?:^|\/)HEAD$/i

/** A project's own preset and plugins. */
const PROJECT_AGENT = /(?:^|[\\/])\.tackle(?:[\\/]|$)/i

/** Where the agent's own limits are kept. */
interface OwnPlaces {
  home: string
  loadedFiles(): string[]
}

export async function loadPathJudge(workspace: Workspace, rules: Rules, places: OwnPlaces): Promise<PathJudge> {
  const load = (list: keyof Rules) =>
    Promise.all(rules[list].map(async (rule) => ({ ...rule, matches: await workspace.loadRule(rule, list) })))
  return new PathJudge(workspace, await load('allow'), await load('deny'), places)
}

/** What holds a file back does so under any of its names. What allows one goes by its real path alone. */
export class PathJudge {
  private readonly workspace: Workspace
  private readonly allow: PathRule[]
  private readonly deny: PathRule[]
  private readonly places: OwnPlaces

  constructor(workspace: Workspace, allow: PathRule[], deny: PathRule[], places: OwnPlaces) {
    this.workspace = workspace
    this.allow = allow
    this.deny = deny
    this.places = places
  }

  judge(path: string, intent: 'read' | 'write', session: Session): Finding | undefined {
    const { real, shown, inside } = this.workspace.resolve(path, intent, session)
    const names = this.workspace.namesOf(path)
    const rule = this.ruleDenying(names)
    if (rule) return { kind: 'deny', action: `${intent} ${shown}`, rule }
    if (intent === 'write' && this.setsLimits(names)) {
      return { kind: 'ask', action: `write ${shown}, which sets what the agent may do`, sensitive: true }
    }
    const grant = { kind: intent, target: real }
    if (this.isSecret(names)) {
      return {
        kind: 'ask',
        action: `${intent} ${shown}, which is protected: it may hold secrets`,
        grant,
        sensitive: true,
      }
    }
    if (intent === 'read') return undefined
    if (this.isGit(names) && !this.isNamed(names)) {
      return { kind: 'ask', action: `write ${shown}, through which git can run programs`, grant }
    }
    if (inside || this.allow.some(({ matches }) => matches(real))) return undefined
    return { kind: 'ask', action: `write ${shown}, which is outside the workspace`, grant }
  }

  ruleDenying(names: string[]): Rule | undefined {
    return this.deny.find(({ matches }) => names.some(matches))
  }

  /** What the words of a command name, as far as can be told without knowing the program or its folder. */
  inspectWords(words: Iterable<string>): { rule?: Rule; sensitiveWord: string | undefined } {
    let sensitiveWord: string | undefined
    for (const word of words) {
      for (const names of this.pathsIn(word)) {
        const rule = this.ruleDenying(names)
        if (rule) return { rule, sensitiveWord }
        if (sensitiveWord !== undefined || !names.some((name) => existsSync(name))) continue
        if (this.isSecret(names) || this.setsLimits(names)) sensitiveWord = word
      }
    }
    return { sensitiveWord }
  }

  /** The names of the word as a path, and of the path in `--file=PATH`, `@PATH` or `$HOME/PATH`. */
  private pathsIn(word: string): string[][] {
    const inner = word.replace(/^(?:[\w-]+=)?@?/, '').replace(/^\$HOME(?=\/)/, '~')
    return [...new Set([word, inner])].flatMap((path) => {
      try {
        return [this.workspace.namesOf(path)]
      } catch {
        // It cannot be a path here.
        return []
      }
    })
  }

  private isSecret(names: string[]): boolean {
    return names.some((name) => this.workspace.isProtected(name)) && !this.isNamed(names)
  }

  /** A rule for a folder or a pattern was not written with the secrets and hooks in it in mind. */
  private isNamed(names: string[]): boolean {
    return this.allow.some(({ text }) => this.workspace.realPath(text) === names.at(-1))
  }

  private setsLimits(names: string[]): boolean {
    const { home, loadedFiles } = this.places
    const places = [home, ...loadedFiles()].map((place) => this.workspace.realPath(place))
    return names.some((name) => PROJECT_AGENT.test(this.shorten(name)) || places.some((place) => isWithin(place, name)))
  }

  private isGit(names: string[]): boolean {
    const git = this.workspace.realPath(join(this.workspace.root, '.git'))
    return names.some((name) => GIT_FILE.test(this.shorten(name).replaceAll(sep, '/')) || isWithin(git, name))
  }

  /** The folders above the workspace say nothing about a file in it. */
  private shorten(path: string): string {
    const { root } = this.workspace
    return isWithin(root, path) ? path.slice(root.length) : path
  }
}

/** Ignores case, as some file systems do. Where one does not, that only asks once too often. */
function isWithin(place: string, real: string): boolean {
  return `${real}${sep}`.toLowerCase().startsWith(`${place}${sep}`.toLowerCase())
}
