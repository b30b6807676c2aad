import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { filesNamedIn } from './request.ts'

const OPENING = /"name": "(?:read_file|edit_file|list_files)", "arguments": \{"path": "([^"]*)(")?/
const CREATING = /"name": "write_file", "arguments": \{"path": "([^"]*)/
/** The request gives the whole path of a new file. */
const CALLED = /^(?!.*\b(?:folder|directory|under|inside)\b).*\bfile (?:called|named) \S+(?!\S| in\b)/i
/** Only the working folder is looked into. */
const ELSEWHERE = /^(?:[/~]|[a-z]:)|\.\.|\\/i
const GLOBBING = /"name": "glob_files", "arguments": \{"pattern": "([^"]*)(")?/

/** Tests that a file to open is there, or is one that the user named: a small model takes names from its examples. */
export function pathTest(cwd: string, request: string): (reply: string) => boolean {
  const named = filesNamedIn(request)
  const listings = new Map<string, string[]>()
  return (reply) => {
    if (CALLED.test(request) && !request.includes(CREATING.exec(reply)?.[1] ?? '')) return false
    const [, path, isClosed] = OPENING.exec(reply) ?? []
    if (path === undefined) return true
    if (ELSEWHERE.test(path)) return !path.startsWith('/home/') || request.includes('/home/')
    const cut = path.lastIndexOf('/') + 1
    const folder = path.slice(0, cut)
    const entries = listings.get(folder) ?? entriesOf(join(cwd, folder))
    listings.set(folder, entries)
    const known = [...named, ...entries.map((name) => folder + name)]
    return known.some((other) => (isClosed ? other === path : other.startsWith(path)))
  }
}

/** A search is in every folder, and for the one file that the user named if there is one. */
export function globsTruly(reply: string, request: string): boolean {
  const [, pattern, isClosed] = GLOBBING.exec(reply) ?? []
  const [name, another] = filesNamedIn(request)
  if (pattern && /^\*[^*]/.test(pattern)) return false
  if (pattern === undefined || !name || another || !request.includes(` ${name}`)) return true
  return isClosed ? pattern === `**/${name}` : `**/${name}`.startsWith(pattern)
}

function entriesOf(folder: string): string[] {
  try {
    return ['', '.', ...readdirSync(folder)]
  } catch {
    return []
  }
}
