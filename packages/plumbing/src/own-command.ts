import { dirname } from 'node:path'

/** What the user types to run tackle with these words, going by how it was started. A checkout has no `tackle`. */
export function ownCommand(words = '', env: NodeJS.ProcessEnv = process.env): string {
  return `${launcher(env)} ${words}`.trimEnd()
}

function launcher(env: NodeJS.ProcessEnv): string {
  if (env.npm_lifecycle_event === 'npx' && /^"?tackle\b/.test(env.npm_lifecycle_script ?? '')) return 'npx tackle'
  if (env.npm_lifecycle_event !== 'start' || env.npm_package_name !== 'tackle') return 'tackle'
  const checkout = dirname(env.npm_package_json ?? '')
  if (!env.npm_package_json || env.INIT_CWD === checkout) return 'npm start --'
  return `npm --prefix ${/^[\w./:\\-]+$/.test(checkout) ? checkout : `"${checkout}"`} start --`
}
