import { tryParseJson } from '@tackle/plumbing'

/** Parses JSON in whose strings a model may have left raw line breaks and tabs. Undefined for any other fault. */
export function parseModelJson(text: string): unknown {
  const value = tryParseJson(text)
  return value === undefined ? tryParseJson(escapeControls(text)) : value
}

function escapeControls(text: string): string {
  let inString = false
  return text.replace(/\\.|"|[^ -\uffff]/gs, (token) => {
    if (token === '"') inString = !inString
    return inString && token < ' ' ? JSON.stringify(token).slice(1, -1) : token
  })
}
