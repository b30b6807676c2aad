import { BYTES_PER_TOKEN, type ModelRequest, type Usage } from '@tackle/host'

/** No server's context is smaller. A lower count from an unknown server is more likely a made-up one. */
const SMALLEST_CONTEXT = 2000
/** Our estimate is rough, so only a count below this share of it is a sign. */
const SUSPECT_SHARE = 0.6

/** Warns, once in a session, when a self-hosted server seems to have cut the prompt without a word, as Ollama does. */
export function warnIfTruncated(request: ModelRequest, usage: Usage | undefined): void {
  const { provider, session, system, tools, messages } = request
  const isBelievable = usage?.input && (usage.input >= SMALLEST_CONTEXT || provider.quirks?.cutsPrompts)
  if (!provider.keyOptional || !isBelievable) return
  const state = session.state('model-openai/truncation', () => ({ hasWarned: false }))
  if (state.hasWarned) return
  let characters = system.length + JSON.stringify(tools).length
  // Servers count images and old reasoning in their own ways, so those are left out.
  for (const { content } of messages) {
    for (const part of content) {
      if (part.type === 'text') characters += part.text.length
      if (part.type === 'tool_call') characters += part.arguments.length
    }
  }
  const estimate = characters / BYTES_PER_TOKEN
  if (estimate < SMALLEST_CONTEXT || usage.input >= estimate * SUSPECT_SHARE) return
  state.hasWarned = true
  request.warn(
    `The server counted ${usage.input} tokens of a prompt of about ${Math.round(estimate)}, so it probably cut the ` +
      'prompt. For Ollama, raise OLLAMA_CONTEXT_LENGTH (or num_ctx in the Modelfile), and give the same number as ' +
      `providers.${provider.name}.contextWindow in config.yml.`,
  )
}
