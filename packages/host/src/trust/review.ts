import { join } from 'node:path'
import { readConfigText } from '@tackle/config'
import { projectFolders } from '@tackle/plumbing'
import { stripControls } from '@tackle/text'
import type { PresetPlaces } from '../preset/search.ts'
import { projectPresetPaths } from './project.ts'
import { changedFiles, type Hashes, hashFiles, isFile, readTrust, writeTrust } from './store.ts'

/** The files of a project that would run code. */
export interface TrustReview {
  state: 'trusted' | 'untrusted' | 'changed'
  /** What would run, to show the user. */
  text: string
  /** Trusts the files as they were when `text` was made. */
  grant(): void
}

interface Item {
  file: string
  /** The config files, which are shown whole. */
  shown: string[]
  code: string[]
}

/** Undefined when the project has nothing to trust. It runs none of the project's code. */
export async function reviewProject(cwd: string, places: PresetPlaces): Promise<TrustReview | undefined> {
  const trust = readTrust(places.home)
  const items = await findItems(cwd, places, trust)
  if (items.length === 0) return undefined

  const hashes = new Map<string, Hashes | undefined>()
  const changed: string[] = []
  for (const { file, shown, code } of items) {
    const now = hashFiles([...shown, ...code])
    hashes.set(file, isFile(file) ? now : undefined)
    changed.push(...changedFiles(trust.get(file) ?? now, now))
  }
  const isNew = items.some(({ file }) => !trust.has(file))
  const parts = items.map(describe)
  if (changed.length > 0) parts.push(`Changed since you trusted it:\n${indent(changed.join('\n'))}`)
  return {
    state: changed.length > 0 ? 'changed' : isNew ? 'untrusted' : 'trusted',
    text: stripControls(parts.join('\n\n')),
    grant: () => writeTrust(places.home, hashes),
  }
}

/** Withdraws the trust in a project's files, and gives those that had it. */
export function revokeProject(cwd: string, places: PresetPlaces): string[] {
  const trust = readTrust(places.home)
  const files = [...projectPresetPaths(cwd), ...otherPaths(cwd, places)].filter((file) => trust.has(file))
  if (files.length > 0) writeTrust(places.home, new Map(files.map((file) => [file, undefined])))
  return files
}

async function findItems(cwd: string, places: PresetPlaces, trust: Map<string, Hashes>): Promise<Item[]> {
  const items: Item[] = []
  // A trusted preset that is gone stops the start too, until the user has seen that.
  for (const file of projectPresetPaths(cwd).filter((path) => isFile(path) || trust.has(path))) {
    if (!isFile(file)) {
      items.push({ file, shown: [], code: [] })
      continue
    }
    const { presets, code } = await (await import('./survey.ts')).surveyPreset(file, places)
    items.push({ file, shown: presets, code })
    break
  }
  const others = otherPaths(cwd, places).filter(isFile)
  return [...items, ...others.map((file) => ({ file, shown: [file], code: [] }))]
}

function otherPaths(cwd: string, { catalog }: PresetPlaces): string[] {
  return projectFolders(cwd).flatMap((folder) => catalog.projectFiles.map((name) => join(folder, name)))
}

function describe({ file, shown, code }: Item): string {
  if (shown.length === 0) return `${file} is gone, and its rules with it.`
  const parts = shown.map((path) => `${path}:\n${indent(readConfigText(path).trimEnd())}`)
  if (code.length > 0) parts.push(`It runs this code, with all your rights:\n${indent(code.join('\n'))}`)
  return parts.join('\n\n')
}

function indent(text: string): string {
  return text.replace(/^/gm, '    ')
}
