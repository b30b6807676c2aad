import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Context } from '@tackle/host'
import { isObject, messageOf, ownCommand, projectFolders } from '@tackle/plumbing'
import { decode } from '@tackle/text'
import { withoutUnsetKeys } from './config.ts'
import { markAbsent } from './names.ts'

const MAX_FILE_BYTES = 1024 * 1024

/** A server's block as it was written. */
export interface Block {
  name: string
  where: string
  block: unknown
}

/** The servers of the project's trusted `.mcp.json` files, the nearest first. Those of the others are explained. */
export function projectServers({ preset, tools }: Context): Block[] {
  const files = projectFolders(preset.cwd).map((folder) => join(folder, '.mcp.json'))
  return files.reverse().flatMap((file) => {
    if (!existsSync(file)) return []
    try {
      const blocks = readBlocks(file)
      if (blocks.length === 0) return []
      if (preset.trusts(file)) {
        preset.track(file)
        return blocks
      }
      const reason = `${file} is not loaded, since it is not trusted as it is now. Run "${ownCommand()} trust" to review it.`
      preset.warn(reason)
      for (const { name } of blocks) markAbsent(tools, name, reason)
    } catch (error) {
      preset.warn(`${file} is left out: ${messageOf(error)}.`)
    }
    return []
  })
}

function readBlocks(file: string): Block[] {
  const stats = statSync(file)
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw new Error('it is not a plain file of at most 1 MB')
  const content = parseJson(decode(readFileSync(file)).text)
  const servers = isObject(content) ? (content.mcpServers ?? content.servers) : undefined
  if (!isObject(servers)) throw new Error('it has no "mcpServers" mapping')
  return Object.entries(servers).map(([name, block]) => ({ name, where: file, block: withoutUnsetKeys(block) }))
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    const problem = messageOf(cause).replace(/\s+/g, ' ')
    throw new Error(`it is not valid JSON (${problem}). Look for a comment, or a comma too many or too few`, { cause })
  }
}
