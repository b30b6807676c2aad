import type { Agent } from '../agent/agent.ts'

/** How many unusable replies in a row are asked for again. */
const MAX_ASKS = 3

/** Why a reply is neither an answer nor a call that can run. */
export interface Fault {
  /** For the user. It goes on from "the model". */
  cause: string
  /** For the model. */
  notice: string
}

export const FAULTS = {
  broken: {
    cause: 'wrote a call as text that is malformed or cut off',
    notice: 'Your tool call was malformed, cut off or followed by text, so nothing was run. Send the whole call again.',
  },
  'made-up': {
    cause: "made up a tool's result or a notice",
    notice: 'You wrote a tool result or a notice yourself. Nothing was run. Call a tool, or answer the user.',
  },
  silent: {
    cause: 'gave no answer and made no call',
    notice: 'Your reply had no answer and no tool call. Call a tool, or answer the user.',
  },
  overthought: {
    cause: 'used up its output limit before it answered',
    notice: 'Your thinking used up the output limit. Think briefly, then call a tool or answer the user.',
  },
  repeating: {
    cause: 'repeated itself until it was cut off',
    notice: 'Your reply was cut off because it repeated itself. Take the next step, or give a short answer.',
  },
} satisfies Record<string, Fault>

export function unreadableCall(serverMessage: string): Fault {
  return {
    cause: `made a call that its server could not parse (${serverMessage.replace(/\.$/, '')})`,
    notice: 'The server could not parse your tool call, so nothing was run. Send it again, in valid syntax.',
  }
}

/** Tells the model what was wrong with its reply, the `count`th bad one in a row. Throws when that is too many. */
export function askAgain(agent: Agent, { cause, notice }: Fault, count: number): void {
  if (count > MAX_ASKS) {
    const advice = 'Put the task in other words, or use a stronger model.'
    throw new Error(`Gave up after ${count} unusable replies in a row: the model ${cause}. ${advice}`)
  }
  agent.warn(`The model ${cause}, and is asked again.`)
  agent.inject(notice)
}
