import { existsSync, realpathSync } from 'node:fs'
import { dirname, join, resolve, sep } from 'node:path'
import type { ConfigNode } from '@tackle/config'
import { projectFolders } from '@tackle/plumbing'
import { builtInPlugin } from '../preset/catalog.ts'
import { readOutside } from '../preset/outside.ts'
import { resolvePreset } from '../preset/resolve.ts'
import type { PresetPlaces } from '../preset/search.ts'
import { isFile } from './store.ts'

/** What a project's preset would load, less the files of tackle and of the user's own home. */
export interface Survey {
  presets: string[]
  /** The plugins with the files that they import, and the scripts that commands in a row's config name. */
  code: string[]
}

/** Reads a project's preset and its plugins, and runs nothing of them. */
export async function surveyPreset(file: string, { home, catalog }: PresetPlaces): Promise<Survey> {
  const realHome = existsSync(home) ? realpathSync(home) : home
  const owned = [home, realHome].flatMap((folder) => [join(folder, 'presets'), join(folder, 'plugins')])
  const isProjects = (path: string) => ![catalog.presetsFolder, ...owned].some((own) => path.startsWith(own + sep))
  const places = { home, catalog, mayRunJs: (path: string) => !isProjects(path) }
  const { files, rows } = resolvePreset(file, places)

  const code = new Set<string>()
  const folders = projectFolders(dirname(dirname(file)))
  for (const row of rows) {
    const isOwnCode = isProjects(row.file) && !row.disabled && !builtInPlugin(catalog, row.name)
    const outside = isOwnCode ? await readOutside(row, places) : undefined
    const commands = row.config ? commandsIn(row.config, isProjects) : []
    const scripts = commands.flatMap((words) => scriptsIn(words, folders))
    for (const path of [...(outside?.files() ?? []), ...scripts]) code.add(path)
  }
  return { presets: files.filter(isProjects), code: [...code].filter(isProjects) }
}

/** The words of each `command` in a config, with its `args`. */
function commandsIn(node: ConfigNode, isProjects: (where: string) => boolean): string[][] {
  if (node.kind === 'scalar') return []
  if (node.kind === 'list') return node.items.flatMap((item) => commandsIn(item, isProjects))
  const command = node.entries.get('command')
  const args = node.entries.get('args')
  const parts = command && isProjects(command.where) ? [command, ...(args?.kind === 'list' ? args.items : [])] : []
  const line = parts.map((part) => (part.kind === 'scalar' ? String(part.value) : '')).join(' ')
  const own = line.split(/[;&|\n]+/).map((simple) => simple.replace(/["']/g, '').trim().split(/\s+/))
  return [...own, ...[...node.entries.values()].flatMap((child) => commandsIn(child, isProjects))]
}

const INTERPRETER = /^(node|tsx|bun|deno|python[\d.]*|ruby|perl|php|(ba|da|z)?sh|pwsh|powershell)$/

/** The program, or the script that an interpreter is given, if it is a file of the project. */
function scriptsIn([program = '', ...args]: string[], folders: string[]): string[] {
  const script = INTERPRETER.test(program) ? args.find((word) => !word.startsWith('-')) : program
  const path = script?.replace(/^\$\{?\w+_PROJECT_DIR\}?/, '.')
  if (!path || (script === program && !path.includes('/'))) return []
  const candidates = folders.map((folder) => resolve(folder, path))
  return candidates.filter((file) => file.startsWith(`${folders[0]}${sep}`) && isFile(file))
}
