import { isObject, tryParseJson } from '@tackle/plumbing'
import { bounded, type ShellRun } from './shell.ts'

/** What a hook has said, by its exit code or by JSON on stdout. */
export interface Outcome {
  /** It crashed or timed out. */
  failure?: string
  /** Why it blocks. */
  block?: string
  /** Why the user should be asked. */
  ask?: string
  /** Why the turn should end now. */
  halt?: string
  /** For the model. */
  context?: string | undefined
  /** Output that is not JSON, which some events give the model too. */
  plain?: string
  /** For the user. */
  warning?: string | undefined
}

/** `label` names the hook and its place. */
export function readOutcome({ exitCode, failure, stdout, stderr }: ShellRun, label: string): Outcome {
  const unexplained = `${label} gave no reason.`
  if (exitCode === 2) return { block: bounded(stderr || stdout) || unexplained }
  if (failure) return { failure: `${label} ${failure}${stderr ? `: ${bounded(stderr)}` : '.'}` }
  const said = tryParseJson(stdout)
  if (!isObject(said)) return { plain: bounded(stdout) }

  const specific = isObject(said.hookSpecificOutput) ? said.hookSpecificOutput : {}
  const text = (value: unknown) => (typeof value === 'string' && value.trim() ? bounded(value) : undefined)
  const reason = text(specific.permissionDecisionReason) ?? text(said.reason) ?? unexplained
  const outcome: Outcome = { context: text(specific.additionalContext), warning: text(said.systemMessage) }
  const decisions = [said.decision, specific.permissionDecision]
  if (decisions.includes('block') || decisions.includes('deny')) outcome.block = reason
  if (decisions.includes('ask')) outcome.ask = reason
  if (said.continue === false) outcome.halt = text(said.stopReason) ?? unexplained
  // The hook may have taken something dangerous out, so the call must not run as it was.
  if (specific.updatedInput) outcome.failure = `${label} gave updatedInput, which tackle does not apply.`
  return outcome
}

/** The given parts of all the outcomes as one text, which is empty if there are none. */
export function gather(outcomes: Outcome[], ...parts: (keyof Outcome)[]): string {
  return outcomes.flatMap((outcome) => parts.flatMap((part) => outcome[part] || [])).join('\n')
}
