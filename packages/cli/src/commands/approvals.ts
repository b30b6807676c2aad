import { changeGrants, type Grant, includesGrant, readGrants } from '@tackle/approval/store'
import { ConfigError } from '@tackle/host'
import { placesOf } from '@tackle/host/internal'
import { ownCommand } from '@tackle/plumbing'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print, printJson, report, table } from '../output.ts'

export function list(flags: Flags): number {
  const { cwd, home } = placesOf(flags)
  const { [cwd]: grants = [], ...others } = readGrants(home)
  if (flags.json) printJson(grants)
  else if (grants.length === 0) report('This folder has no stored answers.')
  else print(table(grants.map((grant, index) => [String(index + 1), grant.kind, shown(grant)])))
  const folders = Object.keys(others)
  if (!flags.json && folders.length > 0) report(`Name another folder with --cwd to see its own: ${folders.join(', ')}`)
  return EXIT.done
}

/** Each of `wanted` is a number in the list or an answer's text. If one fits nothing, nothing is revoked. */
export function revoke(flags: Flags, wanted: string[]): number {
  return remove(flags, (grants) =>
    wanted.flatMap((word) => {
      const found = grants.filter(({ target }, index) => word === String(index + 1) || word === target)
      if (found.length > 0) return found
      throw new ConfigError(
        `this folder has no stored answer ${JSON.stringify(word)}. List them: ${ownCommand()} approvals`,
      )
    }),
  )
}

export function clear(flags: Flags): number {
  return remove(flags, (grants) => grants)
}

function remove(flags: Flags, choose: (grants: Grant[]) => Grant[]): number {
  const { cwd, home } = placesOf(flags)
  const revoked = [...new Set(choose(readGrants(home)[cwd] ?? []))]
  if (revoked.length === 0) report('This folder has no stored answers.')
  else changeGrants(home, cwd, (grants) => grants.filter((grant) => !includesGrant(revoked, grant)))
  for (const grant of revoked) report(`Revoked the ${grant.kind} ${shown(grant)}`)
  return EXIT.done
}

/** A line end or a control code could make one answer look like another. */
function shown({ target }: Grant): string {
  return /\p{Cc}/u.test(target) ? JSON.stringify(target) : target
}
