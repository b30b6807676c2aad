import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { GuardedCall, Verdict } from '@tackle/host'
import { callsIn } from './made-calls.ts'
import { asksOnly, lastRequest } from './request.ts'

export const NOT_BLIND = 'That command does not show what it replaces, so nothing was changed. Call edit_file.'
const NOT_ASKED = 'The user asked a question, and for no change, so none was made. Give your answer.'
const NO_REPEAT = 'That has just been done, so it was not done again. Give your answer.'

const IN_PLACE_EDIT = /(?:^|[\s;&|(])sed\s+(?:[^;&|]*\s)?(?:-[a-zA-Z]*i|--in-place)/
const ECHO_INTO = /\b(?:echo|printf)\b.*[^>\d]> *['"]?([^\s>'";&|]+)/

/** `sed -i`, `echo > FILE` and `rm` of a file for one of its lines succeed whatever they destroy. */
export function refuseBlindEdit({ access, agent }: GuardedCall): Verdict | undefined {
  const command = access?.command ?? ''
  const target = ECHO_INTO.exec(command)?.[1]
  const overwrites = target && statSync(resolve(agent.session.header.cwd, target), { throwIfNoEntry: false })?.size
  const { request } = lastRequest(agent.session)
  const removesTooMuch = /^rm\s/.test(command) && /\b(?:lines?|rows?|entry)\b|[那这一]行/i.test(request)
  if (!overwrites && !removesTooMuch && !IN_PLACE_EDIT.test(command)) return undefined
  if (/\b(?:sed|echo|rm)\b/.test(request)) return undefined
  if (!agent.permittedTools().some(({ name }) => name === 'edit_file')) return undefined
  return { kind: 'deny', reason: NOT_BLIND }
}

/** After it has read a file, a small model may go on as the example of an edit does. */
export function refuseUnaskedChange({ access, agent }: GuardedCall): Verdict | undefined {
  if (!agent.busy || !access?.write?.length || !asksOnly(lastRequest(agent.session).request)) return undefined
  return { kind: 'deny', reason: NOT_ASKED }
}

/** A small model often makes its last call again, which would add a line or run a script twice. */
export function refuseRepeat({ tool, args, agent }: GuardedCall): Verdict | undefined {
  if (tool.readOnly || !agent.busy) return undefined
  const { request, events } = lastRequest(agent.session)
  const last = callsIn(events).at(-1)
  if (!last || last.error || last.name !== tool.name || !isDeepStrictEqual(last.args, args)) return undefined
  return /\b(?:twice|times)\b|次|遍/i.test(request) ? undefined : { kind: 'deny', reason: NO_REPEAT }
}
