/** Shorter keys are placeholders such as "ollama", and hiding them would garble ordinary text. */
const MIN_SECRET_LENGTH = 12
// JSON.stringify escapes half a surrogate pair and leaves a whole one as it is.
const ESCAPED_SURROGATE = /\\ud[89a-f]/

export function redact(text: string, secrets: readonly string[]): string {
  return secrets.reduce(
    (rest, key) => (key.length < MIN_SECRET_LENGTH ? rest : rest.replaceAll(key, '[redacted]')),
    text,
  )
}

/** The value and its JSON, with no API key and no half of a surrogate pair, which a server would refuse for ever. */
export function scrub<T>(value: T, secrets: readonly string[]): { value: T; json: string } {
  const json = JSON.stringify(value)
  if (!ESCAPED_SURROGATE.test(json) && redact(json, secrets) === json) return { value, json }
  const clean = JSON.stringify(value, (_key, item) =>
    typeof item === 'string' ? redact(item.toWellFormed(), secrets) : item,
  )
  return { value: JSON.parse(clean), json: clean }
}
