import { readFileSync, statSync } from 'node:fs'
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
  /** The author wants it run by the model only. */
  isHiddenFromUser: boolean
  argumentHint: string | undefined
  body: string
}

/** Throws an error that says what is wrong with the file and how to mend it. */
export function readSkillFile(path: string, fallbacks: readonly string[]): SkillFile {
  if (statSync(path).size > MAX_FILE_BYTES) throw new Error('it is over 1 MB. Move the details to other files')
  const text = decode(readFileSync(path), { fallbacks }).text.replace(/\r\n?/g, '\n')
  const [, front, body = ''] = /^\s*---[ \t]*\n(.*?\n)---[ \t]*(?:\n|$)(.*)$/s.exec(text) ?? []
  if (front === undefined)
    throw new Error('it has no front matter. Start it with name and description between "---" lines')

  const description = textOfKey(front, 'description')
  if (!description) throw new Error('it has no description. Add one')
  const name = textOfKey(front, 'name')
  return {
    // The folder's name stands in for one that the format does not allow.
    name: name && name.length <= MAX_NAME_LENGTH ? name : undefined,
    description: description.slice(0, MAX_DESCRIPTION_LENGTH),
    isManual: /^(?:true|yes|on)$/i.test(textOfKey(front, 'disable-model-invocation') ?? ''),
    isHiddenFromUser: /^(?:false|no|off)$/i.test(textOfKey(front, 'user-invocable') ?? ''),
    argumentHint: textOfKey(front, 'argument-hint'),
    body: body.trim(),
  }
}

/**
 * A key's value on one line. Each key is read alone, and as plain text where it is no YAML string: published skills
 * have unquoted colons and brackets, which other agents let pass.
 */
function textOfKey(front: string, key: string): string | undefined {
  const entry = new RegExp(`^["']?${key}["']?[ \\t]*:(.*(?:\\n(?:[ \\t].*)?$)*)`, 'm').exec(front)?.[1]
  // Front matter that is indented, or written as JSON, has no key at the start of a line.
  const value = entry === undefined ? parseDocument(front, { schema: 'failsafe' }).get(key) : valueOfEntry(entry)
  return typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() || undefined : undefined
}

function valueOfEntry(entry: string): string {
  const document = parseDocument(`value: ${entry}`, { schema: 'failsafe' })
  const value = document.errors.length === 0 && document.get('value')
  return typeof value === 'string' ? value : entry
}
