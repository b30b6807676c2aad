import { MAX_FILE_BYTES, memoryFile, type Paths, readLines } from './files.ts'

const HOW_TO_REMEMBER =
  'When asked to remember something, write it to MEMORY.md or memory/TOPIC.md in the working folder.'

export function howToRemember(tools: ReadonlySet<string>): string | undefined {
  return tools.has('write_file') ? HOW_TO_REMEMBER : undefined
}

/** The start of MEMORY.md, for an agent that may read it: a model does not search for what it has no idea is there. */
export function startOfMemory(workspace: Paths, tools: ReadonlySet<string>, maxBytes: number): string | undefined {
  const file = tools.has('memory_get') && maxBytes > 0 ? memoryFile(workspace, 'MEMORY.md') : undefined
  if (!file || file.size > MAX_FILE_BYTES) return undefined
  const shown: string[] = []
  let room = maxBytes
  for (const line of readLines(file, workspace)) {
    const bytes = Buffer.from(line)
    if (bytes.length > room) {
      const start = shown.length === 0 ? [`${bytes.toString('utf8', 0, room).replace(/\ufffd$/, '')}…`] : shown
      return `MEMORY.md, your notes, begins:\n${start.join('\n')}\n[Go on with memory_get, from=${shown.length + 1}.]`
    }
    room -= bytes.length + 1
    shown.push(line)
  }
  const text = shown.join('\n').trim()
  return text === '' ? undefined : `MEMORY.md, your notes, says:\n${text}`
}
