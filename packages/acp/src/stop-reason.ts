import type { StopReason } from '@agentclientprotocol/sdk'

/** A failed turn has only its error to tell how it ended. The tests hold these to the host's wording. */
const FAILURES: [RegExp, StopReason][] = [
  [/^The model refused to answer/, 'refusal'],
  [/^Stopped at the limit of \d+ step/, 'max_turn_requests'],
  [/^The answer was cut off at the model's output limit/, 'max_tokens'],
  [/^Gave up after .*: the model used up its output limit/, 'max_tokens'],
]

/** The stop reason that stands for a turn's error, if the protocol has one. */
export function stopReasonFor(error: string): StopReason | undefined {
  return FAILURES.find(([wording]) => wording.test(error))?.[1]
}
