import { execFileSync } from 'node:child_process'
import { tempWorkspace } from '@tackle/testkit'
import { json, raw, refusal, wireServer } from '../../http/test/wire-server.ts'

/** An npm registry on loopback. Each package is its manifest and its index.js. Gives the variable that points npm at it. */
export async function startRegistry(t, packages) {
  const routes = new Map()
  const { origin } = await wireServer(t, (response, { path }) => {
    const handler = routes.get(decodeURIComponent(path)) ?? refusal(404, 'No such package.')
    return handler(response)
  })
  for (const [manifest, code] of packages) {
    const { name, version } = manifest
    const { cwd } = tempWorkspace(t, { 'package/package.json': JSON.stringify(manifest), 'package/index.js': code })
    routes.set(`/${name}.tgz`, raw(execFileSync('tar', ['-czf', '-', 'package'], { cwd })))
    const versions = { [version]: { ...manifest, dist: { tarball: `${origin}/${name}.tgz` } } }
    routes.set(`/${name}`, json({ name, versions, 'dist-tags': { latest: version } }))
  }
  return { npm_config_registry: origin }
}
