import { existsSync, readFileSync } from 'node:fs'

/** The page's files, by the path that each is served at. */
const FILES = [
  { path: '/', name: 'web.html', type: 'text/html' },
  { path: '/web-page.js', name: 'web-page.js', type: 'text/javascript' },
  { path: '/web-page.css', name: 'web-page.css', type: 'text/css' },
  { path: '/web-icon.svg', name: 'web-icon.svg', type: 'image/svg+xml' },
]

// Not a literal, so that the bundler leaves it: only a run from source needs esbuild.
const BUILDER: string = '../bundle.ts'

let building: Promise<Map<string, Uint8Array>> | undefined

export async function loadPageFiles(): Promise<Map<string, { type: string; body: Uint8Array | undefined }>> {
  const beside = (name: string) => new URL(name, import.meta.url)
  const built = existsSync(beside('web.html')) ? undefined : await buildOnce()
  return new Map(
    FILES.map(({ path, name, type }) => [
      path,
      { type: `${type}; charset=utf-8`, body: built ? built.get(name) : readFileSync(beside(name)) },
    ]),
  )
}

/** Servers in one process share the page. */
function buildOnce(): Promise<Map<string, Uint8Array>> {
  building ??= buildFromSource()
  return building
}

async function buildFromSource(): Promise<Map<string, Uint8Array>> {
  const { buildPage }: typeof import('../bundle.ts') = await import(BUILDER)
  return (await buildPage()).files
}
