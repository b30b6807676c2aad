import { readFileSync, statSync } from 'node:fs'
import { isObject } from '@tackle/plumbing'
import { decode } from '@tackle/text'
import { parseDocument } from 'yaml'

const MAX_FILE_BYTES = 1024 * 1024
/** The limits of the Agent Skills format. */
const MAX_NAME_LENGTH = 64
const MAX_DESCRIPTION_LENGTH = 1024

export interface SkillFile {
  name: string | undefined
  description: string
  /** The author wants it run by a person only. */
  isManual: boolean
  body: string
}

/** Throws an error that says what is wrong with the file and how to mend it. */
export function readSkillFile(path: string, fallbacks: readonly string[]): SkillFile {
  if (statSync(path).size > MAX_FILE_BYTES) throw new Error('it is over 1 MB. Move the details to other files')
  const text = decode(readFileSync(path), { fallbacks }).text.replace(/\r\n?/g, '\n')
  const [, front, body = ''] = /^\s*---[ \t]*\n(.*?\n)---[ \t]*(?:\n|$)(.*)$/s.exec(text) ?? []
  if (front === undefined)
    throw new Error('it has no front matter. Start it with name and description between "---" lines')

  const fields = parseFrontMatter(front)
  const { name, description } = fields
  if (typeof description !== 'string' || description.trim() === '') throw new Error('it has no description. Add one')
  if (name !== undefined && !(typeof name === 'string' && /^.+$/.test(name) && name.length <= MAX_NAME_LENGTH)) {
    throw new Error(`its name is not one line of at most ${MAX_NAME_LENGTH} characters. Shorten it`)
  }
  return {
    name,
    description: description.replace(/\s+/g, ' ').trim().slice(0, MAX_DESCRIPTION_LENGTH),
    isManual: fields['disable-model-invocation'] === true,
    body: body.trim(),
  }
}

function parseFrontMatter(front: string): Record<string, unknown> {
  const strict = parseDocument(front, { prettyErrors: false })
  // Many published skills have an unquoted colon in the description, which other agents let pass.
  const quoted = () => front.replace(/^(description: +)([^'"|>\s].*)$/m, (_, key, value) => key + JSON.stringify(value))
  const document = strict.errors.length > 0 ? parseDocument(quoted()) : strict
  const fields: unknown = document.errors.length === 0 && document.toJS()
  if (isObject(fields)) return fields
  throw new Error(`its front matter is not a YAML mapping (${strict.errors[0]?.message ?? 'no keys'}). Correct it`)
}
