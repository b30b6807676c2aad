import { existsSync } from 'node:fs'
import { join, sep } from 'node:path'
import type { Session } from '@tackle/host'
import type { Workspace } from '@tackle/workspace'
import type { Finding } from './finding.ts'
import { malformed, type Rule, type Rules } from './rules.ts'

type PathRule = Rule & { matches(real: string): boolean }

/** Git runs programs that these files name. A HEAD file makes any folder a repository, with a config of its own. */
const GIT_FILE = /(?:^|\/)(?:\.git|\.gitconfig|\.config\/git)(?:\/|$)|(?:^|\/)HEAD$/i

/** Where the agent's own limits are kept. */
interface OwnPlaces {
  home: string
  loadedFiles(): string[]
}

export async function loadPathJudge(workspace: Workspace, rules: Rules, places: OwnPlaces): Promise<PathJudge> {
  const load = async (rule: Rule): Promise<PathRule> => {
    if (/^[!$%]/.test(rule.text)) {
      throw malformed(rule, 'starts with a negation or a variable, which a path rule cannot. Write the path, or use ~.')
    }
    return { ...rule, matches: await workspace.loadGlobs([rule.text]) }
  }
  return new PathJudge(
    workspace,
    await Promise.all(rules.allow.map(load)),
    await Promise.all(rules.deny.map(load)),
    places,
  )
}

/** Judges files by their real path. */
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
    const rule = this.ruleDenying(real)
    if (rule) return { kind: 'deny', action: `${intent} ${shown}`, rule }
    if (intent === 'write' && this.setsLimits(real)) {
      return { kind: 'ask', action: `write ${shown}, which sets what the agent may do`, sensitive: true }
    }
    const grant = { kind: intent, target: real }
    if (this.isSecret(real)) {
      return {
        kind: 'ask',
        action: `${intent} ${shown}, which is protected: it may hold secrets`,
        grant,
        sensitive: true,
      }
    }
    if (intent === 'read') return undefined
    if (this.isGit(real, shown) && !this.isNamed(real)) {
      return { kind: 'ask', action: `write ${shown}, through which git can run programs`, grant }
    }
    if (inside || this.allow.some(({ matches }) => matches(real))) return undefined
    return { kind: 'ask', action: `write ${shown}, which is outside the workspace`, grant }
  }

  ruleDenying(real: string): Rule | undefined {
    return this.deny.find(({ matches }) => matches(real))
  }

  /** What the words of a command name, as far as can be told without knowing the program or its folder. */
  inspectWords(words: readonly string[]): { rule: Rule | undefined; sensitiveWord: string | undefined } {
    const paths = words.flatMap((word) => {
      try {
        return { word, real: this.workspace.realPath(word.replace(/^(?:[\w-]+=)?@?/, '')) }
      } catch {
        return []
      }
    })
    const isSensitive = (real: string) => existsSync(real) && (this.isSecret(real) || this.setsLimits(real))
    return {
      rule: this.deny.find(({ matches }) => paths.some(({ real }) => matches(real))),
      sensitiveWord: paths.find(({ real }) => isSensitive(real))?.word,
    }
  }

  private isSecret(real: string): boolean {
    return this.workspace.isProtected(real) && !this.isNamed(real)
  }

  /** A rule for a folder or a pattern was not written with the secrets and hooks in it in mind. */
  private isNamed(real: string): boolean {
    return this.allow.some(({ text }) => this.workspace.realPath(text) === real)
  }

  private setsLimits(real: string): boolean {
    const { home, loadedFiles } = this.places
    return [home, ...loadedFiles()].some((place) => isWithin(this.workspace.realPath(place), real))
  }

  private isGit(real: string, shown: string): boolean {
    const { root } = this.workspace
    return GIT_FILE.test(shown.replaceAll(sep, '/')) || isWithin(this.workspace.realPath(join(root, '.git')), real)
  }
}

/** Ignores case, as some file systems do. Where one does not, that only asks once too often. */
function isWithin(place: string, real: string): boolean {
  return `${real}${sep}`.toLowerCase().startsWith(`${place}${sep}`.toLowerCase())
}
