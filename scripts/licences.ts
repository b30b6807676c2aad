import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** The licence of each third-party package that one of `files` belongs to. */
export function bundledLicences(files: string[]): string {
  const folders = files.flatMap((file) => /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? [])
  const notices = [...new Set(folders)].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry))
    return `${name} ${version}\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : `Licence: ${license}`}\n`
  })
  return notices.sort().join(`\n${'-'.repeat(80)}\n\n`)
}
