import { tmpdir } from 'node:os'
import { basename, dirname, join, sep } from 'node:path'
import { pathWithin } from './path-syntax.ts'
import { realPath } from './real-path.ts'

const ENV_FILE = /^\.env(?:[._-].*)?$|\.env$/i
const EXAMPLE = /(?:^|[._-])(?:examples?|samples?|template|tmpl|dist)(?:$|[._-])/i
const PRIVATE_KEY = /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|^ssh_host_\w+_key$|\.(?:pem|key|p12|pfx|ppk)$/i
const PUBLIC_SSH_FILE = /\.pub$|^known_hosts|^config$/i
const PROCESS_ENVIRONMENT = /^\/proc\/.*\/environ$/

/** In `$TACKLE_HOME`, by the start of the name: keys, logins, answers, and what runs with nobody watching. */
const HOME_STORE = /^(?:config\.yml|credentials|tokens|mcp-|approvals\.json|trust|jobs|cron|channels)/i
/** A log and the undo copies hold whatever was approved once, and the queue speaks as the user.
 * The output files beside them are for the model. */
const SESSION_RECORD = /^sessions\/[^/]+\/[^/]+\/(?:log\.jsonl|queue\.json|undo(?:\/|$))/i
/** In the temporary folder, of a session that is not stored. */
const THROWAWAY_RECORD = /^tackle-\w{6}\/undo(?:\/|$)/i

/** Tests an absolute path. */
export type PathTest = (path: string) => boolean

/** Gives the test of whether a path holds secrets, going by its name. */
export function secretFiles(home: string, root: string): PathTest {
  const isInHome = matchesUnder(home, [HOME_STORE, SESSION_RECORD])
  const isThrowaway = matchesUnder(tmpdir(), [THROWAWAY_RECORD])
  // These are often links, to files that have other names.
  const targets = [join(home, 'config.yml'), join(root, '.env')].flatMap(targetOf)
  return (path) => {
    const name = basename(path)
    return (
      (ENV_FILE.test(name) && !EXAMPLE.test(name)) ||
      PRIVATE_KEY.test(name) ||
      (basename(dirname(path)) === '.ssh' && !PUBLIC_SSH_FILE.test(name)) ||
      PROCESS_ENVIRONMENT.test(path) ||
      targets.includes(path) ||
      isInHome(path) ||
      (path.includes(`${sep}undo`) && isThrowaway(path))
    )
  }
}

/** Gives the test of whether a path is the record of which projects are trusted, or a draft of it. */
export function trustStore(home: string): PathTest {
  const isInHome = matchesUnder(home, [/^trust[^/]*$/i])
  return (path) => isInHome(path) || targetOf(join(home, 'trust.json')).includes(path)
}

function matchesUnder(folder: string, patterns: RegExp[]): PathTest {
  const real = realPath(folder)
  return (path) => {
    const way = path.startsWith(real) ? pathWithin(real, path) : undefined
    return way !== undefined && patterns.some((pattern) => pattern.test(way))
  }
}

function targetOf(path: string): string[] {
  try {
    return [realPath(path)]
  } catch {
    // A loop of links leads to nothing.
    return []
  }
}
