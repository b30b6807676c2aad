import { isDeepStrictEqual } from 'node:util'
import { tryParseJson } from '@tackle/plumbing'

/** Past this, looking for each value in the text would take too long. */
const MAX_VALUES_SOUGHT = 2000

/** The text of a result, followed by its structured content unless the text repeats that. */
export function withStructured(text: string, data: unknown): string {
  if (data === undefined || isDeepStrictEqual(tryParseJson(text), data)) return text
  const values = valuesIn(data)
  const isInText = (value: string) => text.includes(value) || text.includes(JSON.stringify(value))
  const isRepeated = values.length <= MAX_VALUES_SOUGHT && values.every(isInText)
  return isRepeated ? text : `${text}\n${JSON.stringify(data)}`
}

function valuesIn(data: unknown): string[] {
  return data !== null && typeof data === 'object' ? Object.values(data).flatMap(valuesIn) : [String(data)]
}
