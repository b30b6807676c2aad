import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const folder = fileURLToPath(new URL('page', import.meta.url))

/** The page's files by name, and the sources that went into them. */
export async function buildPage(): Promise<{ files: Map<string, Uint8Array>; sources: string[] }> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: folder,
    entryPoints: { web: 'index.html', 'web-page': 'main.tsx', 'web-icon': 'icon.svg' },
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir: 'out',
    write: false,
    bundle: true,
    minify: true,
    format: 'esm',
    legalComments: 'none',
    metafile: true,
    logLevel: 'warning',
  })
  return {
    files: new Map(outputFiles.map(({ path, contents }) => [basename(path), contents])),
    sources: Object.keys(metafile.inputs).map((input) => join(folder, input)),
  }
}

export async function assets(outdir: string): Promise<string[]> {
  const { files, sources } = await buildPage()
  for (const [name, contents] of files) writeFileSync(join(outdir, name), contents)
  return sources
}
