import { ToolError } from '@tackle/host'
import { finishesWithin } from '@tackle/text'

/** Globs become regexes that backtrack. Up to this many wildcards, no name is long enough to make that slow. */
const HARMLESS_WILDCARDS = 3
const HARMLESS_GLOBSTARS = 3
const ALLOWED_MS = 1000
/** A match that takes less is ordinary work, however many there are. */
const SLOW_MS = 20
const MAX_EXPANSIONS = 4096

/** Runs a match, or throws once the matches of its glob have held up everything else for too long. */
export type Guard = <T>(match: () => T) => T

function mayRunAway(glob: string): boolean {
  const names = glob.split('/')
  const isCrowded = (name: string) => (name.match(/\*+/g)?.length ?? 0) > HARMLESS_WILDCARDS
  const globstars = names.filter((name) => name === '**').length
  return names.some(isCrowded) || globstars > HARMLESS_GLOBSTARS || /[*+!]\(|\)[*+]/.test(glob)
}

/** `what` names the glob in the error. */
export function guardFor(globs: readonly string[], what: string): Guard {
  if (!globs.some(mayRunAway)) return (match) => match()
  let allowedMs = ALLOWED_MS
  return <T>(match: () => T) => {
    let outcome: { value: T } | undefined
    const work = () => {
      outcome = { value: match() }
    }
    const start = performance.now()
    if (allowedMs > 0) finishesWithin(allowedMs, work)
    const elapsed = performance.now() - start
    if (elapsed > SLOW_MS) allowedMs -= elapsed
    if (outcome) return outcome.value
    throw new ToolError('failed', `${what} has too many wildcards to match in good time. Use fewer in each name.`)
  }
}

/** Braces are expanded before anything is matched, and each pair multiplies the work. */
export function requireFewExpansions(glob: string): void {
  const sizeOf = (choices: string) => {
    const [, from, to] = /^(-?\d+)\.\.(-?\d+)/.exec(choices) ?? []
    if (from !== undefined) return Math.abs(Number(to) - Number(from)) + 1
    return /^.\.\..$/.test(choices) ? 26 : choices.split(',').length
  }
  const count = [...glob.matchAll(/\{([^{}]*)/g)].reduce((product, [, choices = '']) => product * sizeOf(choices), 1)
  if (count <= MAX_EXPANSIONS) return
  throw new ToolError('invalid_arguments', `The braces make over ${MAX_EXPANSIONS} patterns. Use a wildcard instead.`)
}
