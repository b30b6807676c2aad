import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { StoredOAuthClientInformation, StoredOAuthTokens } from '@modelcontextprotocol/client'
import { isObject, readStore, storeKey, writeStore } from '@tackle/plumbing'
import * as z from 'zod'

const VERSION = 1

const Login = z.object({
  redirectUrl: z.string(),
  client: z.custom<StoredOAuthClientInformation>(isObject).optional(),
  tokens: z.custom<StoredOAuthTokens>(isObject).optional(),
  /** What the server has asked for since, which the next login asks for too. */
  wantedScope: z.string().optional(),
})

export type Login = z.output<typeof Login>

/** Where a login is kept. */
export interface Keeper {
  read(): Login | undefined
  write(login: Login): void
}

/** The login to one address, in a private and protected file. A server that only has the same name never gets it. */
export class LoginStore implements Keeper {
  readonly file: string

  constructor(home: string, url: URL) {
    this.file = join(home, 'credentials', 'mcp', `${storeKey(url.href)}.json`)
  }

  read(): Login | undefined {
    return readStore(this.file, VERSION, Login)
  }

  write(login: Login): void {
    writeStore(this.file, VERSION, login)
  }

  /** Says whether there was one. */
  remove(): boolean {
    const existed = existsSync(this.file)
    rmSync(this.file, { force: true })
    return existed
  }
}
