import { copyFileSync, cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { type NpmOptions, runNpm } from '@tackle/extras'
import { ConfigError } from '@tackle/host'
import { runProcess } from '@tackle/subprocess'
import { decode } from '@tackle/text'
import { readManifest } from './manifest.ts'
import { GIT_URL, OUR_PACKAGES, TARBALL } from './spec.ts'

const GIT_HOSTS: Record<string, string> = { github: 'github.com', gitlab: 'gitlab.com', bitbucket: 'bitbucket.org' }

/** Installs one package into the empty folder `staged`, and gives its name. None of its scripts runs. */
export async function fetchPackage(
  spec: string,
  path: string | undefined,
  staged: string,
  options: NpmOptions,
): Promise<string> {
  writeFileSync(join(staged, 'package.json'), '{ "private": true, "storeVersion": 1 }\n')
  const source = path || GIT_URL.test(spec) ? await toTarball(spec, path, staged, options) : spec
  await runNpm(['install', '--legacy-peer-deps', '--', source], staged, options)
  const [name = ''] = Object.keys(readManifest(staged).dependencies ?? {})
  if (OUR_PACKAGES.test(name))
    throw new ConfigError(`the package is named ${name}, as only tackle's own are. Rename it.`)

  const peers = Object.entries(readManifest(join(staged, 'node_modules', name)).peerDependencies ?? {})
  const wanted = peers.filter(([peer]) => !OUR_PACKAGES.test(peer) && peer !== 'zod' && peer !== 'cordis')
  // Left to itself, npm would also look for our packages among the peers.
  const named = ['--legacy-peer-deps', '--', ...wanted.map(([peer, range]) => `${peer}@${range}`)]
  const namesOurs = peers.some(([peer]) => OUR_PACKAGES.test(peer))
  if (wanted.length > 0) await runNpm(['install', ...(namesOurs ? named : [])], staged, options)
  return name
}

/** Some versions of npm run the `prepare` of a folder or a git URL even with scripts off, so a copy without it is packed. */
async function toTarball(spec: string, path: string | undefined, staged: string, options: NpmOptions): Promise<string> {
  if (path && TARBALL.test(path)) {
    copyFileSync(path, join(staged, 'plugin.tgz'))
    return './plugin.tgz'
  }
  const copy = join(staged, 'source')
  mkdirSync(copy)
  if (!path) await clone(spec, copy, options.signal)
  const manifest = readManifest(path ?? copy)
  if (!manifest.name) throw new ConfigError(`${path ?? spec} has no valid package.json with a name. Is it a package?`)
  const isSource = (file: string) => file === path || !['node_modules', '.git'].includes(basename(file))
  if (path) cpSync(path, copy, { recursive: true, dereference: true, filter: isSource })
  rmSync(join(copy, 'package.json'))
  const kept = { version: '0.0.0', ...manifest, scripts: { smoke: manifest.scripts?.smoke } }
  writeFileSync(join(copy, 'package.json'), JSON.stringify(kept, null, 2))
  await runNpm(['pack', `--pack-destination=${staged}`], copy, options)
  rmSync(copy, { recursive: true })
  return `./${readdirSync(staged).find((name) => TARBALL.test(name))}`
}

async function clone(spec: string, folder: string, signal: AbortSignal | undefined): Promise<void> {
  const [address = '', ref] = spec.replace(/^git\+/, '').split('#')
  const url = address.replace(/^(github|gitlab|bitbucket):/, (_, host: string) => `https://${GIT_HOSTS[host]}/`)
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' }
  const steps = [['clone', '--quiet', ...(ref ? [] : ['--depth=1']), '--', url, '.']]
  if (ref) steps.push(['checkout', '--quiet', ref.replace(/^-+/, ''), '--'])
  for (const args of steps) {
    const { exitCode, stderr } = await runProcess('git', args, { cwd: folder, env, signal })
    if (exitCode !== 0) throw new Error(`git ${args[0]} failed: ${decode(stderr).text.trim()}`)
  }
}
