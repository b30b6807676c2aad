import { readdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import { pathsOf } from '../mentions.ts'
import { type Draft, fitsOneOf, type Setting } from './draft.ts'

/** Only the working folder is looked into. */
const ELSEWHERE = /^(?:[/~]|[a-z]:)|\.\.|\\/i

/** At first a path is one that the user named. Without one, or later, it may be any that is there. */
export function pathTest({ request, made, mentions, cwd }: Setting): (draft: Draft) => boolean {
  const files = pathsOf(mentions, 'FILE', 'SCRIPT')
  const folders = pathsOf(mentions, 'FOLDER')
  const fresh = pathsOf(mentions, 'NEW')
  const lastRead = made.findLast(({ name, error }) => name === 'read_file' && !error)?.args.path
  const listings = new Map<string, string[]>()

  function allowedFor({ tool, text, args }: Draft): string[] | undefined {
    if (tool === 'write_file') {
      const names = fresh.length === 0 && /\b(?:called|named) /.test(request) ? wordsIn(request) : fresh
      const named = [...placesFor(names, folders), ...(args.append ? files : [])]
      const quoted = [...request.matchAll(/["“']([^"”']+\.\w+)["”']/g)].map(([, name = '']) => name)
      return named.length > 0 ? [...named, ...files, ...quoted] : undefined
    }
    if (tool === 'edit_file' && typeof lastRead === 'string' && files.length < 2) return [lastRead]
    const opensFile = tool.endsWith('_file')
    const named = opensFile ? files : [...folders, ...folders.map((path) => `${path}/`)]
    if (named.length > 0 && made.length === 0) return named
    const folder = text.slice(0, text.lastIndexOf('/') + 1)
    const there = listings.get(folder) ?? entriesOf(cwd, folder)
    listings.set(folder, there)
    return opensFile
      ? ['./', ...fresh, ...files, ...there]
      : ['.', folder, ...there.map((path) => path.replace(/\/$/, ''))]
  }

  return (draft) => {
    if (ELSEWHERE.test(draft.text)) return !draft.text.startsWith('/home/') || request.includes('/home/')
    if (draft.isClosed && draft.tool.endsWith('_file') && draft.text.endsWith('/')) return false
    const allowed = allowedFor(draft)
    return !allowed || fitsOneOf(draft, allowed)
  }
}

/** A new name may have run on from a Chinese verb, and may be meant for a folder that was named. */
export function placesFor(names: readonly string[], folders: readonly string[]): string[] {
  const shorter = (name: string): string[] =>
    /^\p{Script=Han}[^.]/u.test(name) ? [name, ...shorter(name.slice(1))] : [name]
  const bare = names.flatMap(shorter)
  return [...bare, ...folders.flatMap((folder) => bare.map((name) => posix.join(folder, name)))]
}

export function wordsIn(request: string): string[] {
  return request.match(/[\w./-]*[\w/]/g) ?? []
}

function entriesOf(cwd: string, folder: string): string[] {
  try {
    const entries = readdirSync(join(cwd, folder), { withFileTypes: true })
    return entries.map((entry) => folder + entry.name + (entry.isDirectory() ? '/' : ''))
  } catch {
    return []
  }
}
