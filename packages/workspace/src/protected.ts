import { basename, dirname, join } from 'node:path'
import { pathWithin } from './path-syntax.ts'
import { realPath } from './real-path.ts'

const ENV_FILE = /^\.env(?:[._-].*)?$|\.env$/i
const EXAMPLE = /(?:^|[._-])(?:examples?|samples?|template|tmpl|dist)(?:$|[._-])/i
const PRIVATE_KEY = /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|^ssh_host_\w+_key$|\.(?:pem|key|p12|pfx|ppk)$/i
const PUBLIC_SSH_FILE = /\.pub$|^known_hosts|^config$/i
const PROCESS_ENVIRONMENT = /^\/proc\/.*\/environ$/
const HOME_SECRET = /^(?:config\.yml|credentials|approvals\.json)/i

export type PathTest = (real: string) => boolean

/** Gives the test of whether a real path holds secrets, going by its name. */
export function secretFiles(home: string): PathTest {
  const realHome = realPath(home)
  // It is often a link into a folder of dotfiles, where it has another name.
  const config = realPath(join(home, 'config.yml'))
  return (real) => {
    const name = basename(real)
    return (
      (ENV_FILE.test(name) && !EXAMPLE.test(name)) ||
      PRIVATE_KEY.test(name) ||
      (basename(dirname(real)) === '.ssh' && !PUBLIC_SSH_FILE.test(name)) ||
      PROCESS_ENVIRONMENT.test(real) ||
      real === config ||
      (real.startsWith(realHome) && HOME_SECRET.test(pathWithin(realHome, real) ?? ''))
    )
  }
}
