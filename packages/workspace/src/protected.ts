import { basename, dirname, join } from 'node:path'
import { pathWithin } from './path-syntax.ts'
import { realPath } from './real-path.ts'

const ENV_FILE = /^\.env(?:[._-].*)?$|\.env$/i
const EXAMPLE = /(?:^|[._-])(?:examples?|samples?|template|tmpl|dist)(?:$|[._-])/i
const PRIVATE_KEY = /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|^ssh_host_\w+_key$|\.(?:pem|key|p12|pfx|ppk)$/i
const PUBLIC_SSH_FILE = /\.pub$|^known_hosts|^config$/i
const PROCESS_ENVIRONMENT = /^\/proc\/.*\/environ$/
const HOME_SECRETS = ['config.yml', 'credentials.yml']

/** Gives the test of whether a real path holds secrets. */
export function protectedPaths(home: string, isExtra: (real: string) => boolean): (real: string) => boolean {
  const secrets = HOME_SECRETS.map((name) => realPath(join(home, name)))
  return (real) => {
    const name = basename(real)
    return (
      (ENV_FILE.test(name) && !EXAMPLE.test(name)) ||
      PRIVATE_KEY.test(name) ||
      (basename(dirname(real)) === '.ssh' && !PUBLIC_SSH_FILE.test(name)) ||
      PROCESS_ENVIRONMENT.test(real) ||
      secrets.some((secret) => secret.length === real.length && pathWithin(secret, real) === '.') ||
      isExtra(real)
    )
  }
}
