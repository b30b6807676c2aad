import { existsSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join, resolve } from 'node:path'
import { productRoot } from '@tackle/catalog'
import type { TempWorkspace } from '@tackle/testkit'

/** Large enough to keep compaction out of the figures. */
export const CONTEXT_WINDOW = 100_000_000

export const TACKLE_BIN = process.env.TACKLE_BIN ?? join(productRoot, 'dist/tackle.cjs')

export interface Call {
  name: string
  args: Record<string, unknown>
}

/** A harness to measure. */
export interface Subject {
  name: string
  /** Writes its config, and gives Node's arguments and the environment for a one-shot run. */
  launch(workspace: TempWorkspace, baseUrl: string): { args: string[]; env: Record<string, string> }
  /** A call to one of tackle's tools, in this harness's terms. */
  translate(call: Call): Call
}

export function modelFlags(baseUrl: string): string[] {
  return ['--model', 'openai-compatible/scripted', '--base-url', baseUrl]
}

export function tackle(...flags: string[]): Subject {
  return {
    name: 'tackle',
    launch: (workspace, baseUrl) => ({
      args: [TACKLE_BIN, 'run', 'Follow the script.', '--yes', ...modelFlags(baseUrl), ...flags],
      env: { TACKLE_HOME: workspace.home },
    }),
    translate: (call) => call,
  }
}

/** A path in the `node_modules` of the peers' folder. Throws unless it is there, and a peer may be run here. */
export function peerPath(folder: string, inside: string, packageName: string): string {
  const path = resolve(process.env.INIT_CWD ?? '.', folder, 'node_modules', inside)
  if (!existsSync(path)) throw new Error(`${path} does not exist. Install ${packageName} in that folder.`)
  if (Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal))) {
    throw new Error('A peer is run only where nothing but loopback is reachable. docs/performance.md shows how.')
  }
  return path
}

/** pi, from the npm project in `folder`. */
export function pi(folder: string): Subject {
  const bin = peerPath(folder, '.bin/pi', '@earendil-works/pi-coding-agent')
  return {
    name: 'pi',
    launch(workspace, baseUrl) {
      const local = {
        baseUrl,
        api: 'openai-completions',
        apiKey: 'none',
        models: [{ id: 'scripted', contextWindow: CONTEXT_WINDOW }],
      }
      workspace.write({ [join(workspace.home, '.pi/agent/models.json')]: JSON.stringify({ providers: { local } }) })
      return {
        args: [bin, '--print', '--model', 'local/scripted', '--tools', '+grep,+find,+ls', 'Follow the script.'],
        env: { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1' },
      }
    },
    translate({ name, args }) {
      if (name !== 'edit_file') return { name: name.replace('_file', ''), args }
      return {
        name: 'edit',
        args: { path: args.path, edits: [{ oldText: args.old_string, newText: args.new_string }] },
      }
    },
  }
}
