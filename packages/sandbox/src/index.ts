import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { ConfigError, type Context, type Session } from '@tackle/host'
import { expandTilde } from '@tackle/plumbing'
import type { ShellWrapper } from '@tackle/tool-bash'
import type {} from '@tackle/workspace'
import * as z from 'zod'
import { checkSandbox } from './bubblewrap.ts'
import { isWithin, realPathOf } from './paths.ts'
import { findMovableLink, whyUnfit } from './places.ts'
import { Sandbox } from './sandbox.ts'
import { SessionSpace } from './session-space.ts'

export const name = 'sandbox'
export const inject = ['preset', 'workspace']

export const Config = z.strictObject({
  readOnly: z
    .array(z.string().min(1))
    .default([])
    .describe('More folders or files that commands may read but not change: absolute, under ~, or in the workspace.'),
  network: z.boolean().default(false).describe("Gives commands this machine's network, with its local services."),
})

export async function apply(ctx: Context, config: z.output<typeof Config>): Promise<void> {
  const { preset, workspace } = ctx
  const { root } = workspace
  const where = preset.locate()
  if (!workspace.confined) {
    const fix = 'Set "confine: true" in the workspace row, or extend the preset sandboxed.'
    throw new ConfigError(`the sandbox needs confined file tools, which could otherwise go round it. ${fix}`, { where })
  }
  const tackleHome = realPathOf(preset.home)
  const readOnly = config.readOnly.map((entry, index) => readablePath(entry, root, preset.locate('readOnly', index)))
  const bwrap = await checkSandbox(root)
  if (!bwrap.ok) throw new ConfigError(bwrap.problem, { where })
  const unfit = whyUnfit(root, tackleHome)
  if (unfit) throw new ConfigError(unfit, { where })

  ctx.on('preset/ready', () => {
    const link = [preset.home, resolve(root, '.git'), ...preset.files()]
      .map((file) => findMovableLink(file, root))
      .find(Boolean)
    const fix = 'Use the path that it points to in its place.'
    if (link) throw new ConfigError(`the sandbox cannot guard the symlink ${link}. ${fix}`, { where })
  })

  const { network } = config
  const warn = (text: string) => preset.warn(text)
  const sandbox = new Sandbox({
    workspace: root,
    tackleHome,
    network,
    // Folders that plugins grant to the file tools, so that a skill can run the scripts that it ships.
    readOnly: () => [...readOnly, ...workspace.readableFolders().filter((folder) => !isWithin(folder, root))],
    isProtected: (path) => workspace.isProtected(path),
    loadedFiles: () => preset.files(),
    warn,
  })
  // Any reload may change what is loaded or protected, so no shell outlasts one.
  const fingerprint = randomUUID()
  const openSpace = () => {
    const space = new SessionSpace({ bwrap: bwrap.path, workspace: root, network, warn })
    return { space, close: ctx.effect(() => () => space.close()) }
  }
  const spaceOf = (session: Session) => session.state(`sandbox:${fingerprint}`, openSpace, ({ close }) => close()).space

  // The policy reads `hasNetwork`, for an openclaw.json that forbids one.
  const wrapper: ShellWrapper & { hasNetwork: boolean } = {
    fingerprint,
    hasNetwork: network,
    summary: `It is sandboxed: only a private /tmp and the workspace, less git's config and hooks, are writable${network ? '' : ', with no network'}.`,
    wrap: (launch, pipes, session) => sandbox.wrap(launch, pipes, spaceOf(session)),
  }
  ctx.provide('shellWrapper', wrapper)
}

function readablePath(entry: string, root: string, where: string): string {
  const path = realPathOf(resolve(root, expandTilde(entry)))
  if (!existsSync(path)) throw new ConfigError(`${path} does not exist. Correct the path, or remove it.`, { where })
  if (path === '/') throw new ConfigError('all of / would leave nothing private. Name the folders needed.', { where })
  return path
}
