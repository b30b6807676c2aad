import type { ControlledEvaluateInputItem, LlamaContextSequence, Token } from 'node-llama-cpp'

const MIN_MATCH = 2
const MAX_GUESS = 7
const MAX_ALTERNATIVES = 5000

interface Sampling {
  temperature: number
  accepts?: ((text: string) => boolean) | undefined
}

/**
 * Yields the tokens of a reply to `prompt`, of which the sequence has a part. Most of a call is copied from the prompt, and
 * a CPU checks several tokens for little more than the cost of one. So each step guesses how the reply goes on, and keeps
 * as much of the guess as the model would have written.
 */
export async function* generate(sequence: LlamaContextSequence, prompt: Token[], { temperature, accepts }: Sampling) {
  const { model, contextSize } = sequence
  const tokens = [...prompt]
  const sampled = (token: Token): ControlledEvaluateInputItem => [
    token,
    { generateNext: { token: true, options: { temperature } } },
  ]
  const characters = accepts ? [...new Set(model.detokenize(prompt).match(/\P{ASCII}/gu))] : []
  const isAccepted = (token: Token) =>
    !accepts || mayBegin(model.detokenize([...tokens.slice(prompt.length), token], true), accepts, characters)
  let isSteered = true
  for (;;) {
    const unread = tokens.slice(sequence.nextTokenIndex)
    // A recurrent model cannot take back a wrong guess.
    const guess = sequence.needsCheckpoints
      ? []
      : guessNext(tokens).slice(0, Math.max(0, contextSize - tokens.length - 2))
    const results = await sequence.controlledEvaluate([
      ...unread.slice(0, -1),
      ...[...unread.slice(-1), ...guess].map(sampled),
    ])
    for (let index = 0; index <= guess.length; index++) {
      let token = results[unread.length - 1 + index]?.next.token
      const isRefused = token != null && isSteered && !isAccepted(token)
      if (isRefused) {
        const alternative = (await likeliestAfter(sequence, tokens)).find(isAccepted)
        // At a dead end the model has its way.
        isSteered = alternative !== undefined
        token = alternative ?? token
      }
      if (token == null || model.isEogToken(token)) return
      tokens.push(token)
      yield token
      if (isRefused || token !== guess[index]) break
    }
    await sequence.adaptStateToTokens(tokens.slice(0, -1), false)
  }
}

/** A character outside ASCII may take several tokens. Until it is whole, it may turn out to be any of `characters`. */
export function mayBegin(text: string, accepts: (text: string) => boolean, characters: readonly string[]): boolean {
  if (accepts(text)) return true
  return text.endsWith('\uFFFD') && characters.some((character) => accepts(text.slice(0, -1) + character))
}

async function likeliestAfter(sequence: LlamaContextSequence, tokens: Token[]): Promise<Token[]> {
  await sequence.adaptStateToTokens(tokens.slice(0, -1), false)
  const unread = tokens.slice(sequence.nextTokenIndex)
  const asked = (token: Token): ControlledEvaluateInputItem => [token, { generateNext: { probabilities: true } }]
  const results = await sequence.controlledEvaluate([...unread.slice(0, -1), ...unread.slice(-1).map(asked)])
  return [...(results[unread.length - 1]?.next.probabilities?.keys() ?? [])].slice(0, MAX_ALTERNATIVES)
}

/** What followed the last time that the text ended as it does now. The longer that match, the longer the guess. */
export function guessNext<T>(tokens: readonly T[]): T[] {
  const last = tokens.length - 1
  let best = { end: 0, length: 0 }
  for (let end = last - 1; end >= 0 && best.length < MAX_GUESS; end--) {
    let length = 0
    while (length < MAX_GUESS && length <= end && tokens[end - length] === tokens[last - length]) length++
    if (length > best.length) best = { end, length }
  }
  return best.length < MIN_MATCH ? [] : tokens.slice(best.end + 1, best.end + 1 + best.length)
}
