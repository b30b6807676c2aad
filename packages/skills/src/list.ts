import { formatBytes } from '@tackle/text'
import type { Skill } from './discover.ts'

const HEADING = 'Skills. When a task fits one, load it with the skill tool first:'
/** The lengths to which descriptions are cut, until the list fits. */
const LENGTHS = [Infinity, 500, 250, 120, 60, 0]

/** The list for the system text, and a warning if it had to be shortened. */
export function listSkills(skills: readonly Skill[], maxBytes: number): { text: string; warning?: string } {
  const warn = (effect: string) =>
    `The list of ${skills.length} skills is over ${formatBytes(maxBytes)}, so ${effect}. ` +
    'Remove some, or raise maxListBytes of the row "skills".'
  let lines: string[] = []
  for (const length of LENGTHS) {
    lines = skills.map((skill) => lineOf(skill, length))
    const text = [HEADING, ...lines].join('\n')
    if (Buffer.byteLength(text) > maxBytes) continue
    if (length === Infinity) return { text }
    return { text, warning: warn(length > 0 ? `descriptions are cut to ${length} characters` : 'it has only names') }
  }

  // The nearest skills come first, and so stay.
  let room = maxBytes - HEADING.length
  const kept = lines.filter((line) => {
    room -= Buffer.byteLength(line) + 1
    return room >= 0
  })
  const rest = skills.length - kept.length
  return {
    text: [HEADING, ...kept, `And ${rest} more, which can be loaded by name.`].join('\n'),
    warning: warn(`it has only names, and leaves out ${rest}`),
  }
}

function lineOf({ name, description }: Skill, length: number): string {
  if (length === 0) return `- ${name}`
  const characters = [...description]
  return `- ${name}: ${characters.length > length ? `${characters.slice(0, length).join('')}…` : description}`
}
