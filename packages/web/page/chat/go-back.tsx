import { useState } from 'preact/hooks'
import type { PlannedFile, Restoration, RewindScope, Status } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { Dialog } from '../dialog.tsx'
import { reveal } from '../format.ts'
import { Problem } from '../parts.tsx'
import { useLoaded } from '../requests.ts'
import { words } from '../words/history.ts'

const SCOPES: RewindScope[] = ['both', 'conversation', 'files']

export interface WayBack {
  kind: 'undo' | 'redo' | 'rewind'
  turn: number
}

interface GoBackProps {
  sessionId: string
  way: WayBack
  lastTurn: number
  onDone(outcome: Restoration): void
  onClose(): void
}

/** The turn that a typed `/undo` means, so that it too names the files first. With none, the server says why. */
export function turnToUndo(text: string, { undoable }: Status): number | undefined {
  const [command, given] = /^\/undo(?:\s+(\d+))?\s*$/.exec(text) ?? []
  const turn = given ? Number(given) : Math.max(...undoable)
  return command && undoable.includes(turn) ? turn : undefined
}

/** Names the files that an undo, a redo or a rewind would change, and does it if the user agrees. */
export function GoBack({ sessionId, way: { kind, turn }, lastTurn, onDone, onClose }: GoBackProps) {
  const [scope, setScope] = useState<RewindScope>('both')
  const { value, error } = useLoaded(() => api.plannedFiles(sessionId, kind, turn), [])
  const files = scope === 'conversation' ? [] : value?.files
  const run = async () =>
    onDone(await (kind === 'rewind' ? api.rewind(sessionId, turn, scope) : api[kind](sessionId, turn)))
  const title = turn > lastTurn ? words.returnTitle : words[`${kind}Title`](turn)
  return (
    <Dialog title={title} action={files && { label: words[kind], run }} onClose={onClose}>
      {kind === 'rewind' && (
        <fieldset class="scopes">
          {SCOPES.map((option) => (
            <label>
              <input type="radio" name="scope" checked={option === scope} onChange={() => setScope(option)} />
              {words.scopes[option]}
            </label>
          ))}
        </fieldset>
      )}
      {files ? <PlannedFiles files={files} /> : <Problem text={error?.message} />}
      <p class="aside">{words.limits}</p>
    </Dialog>
  )
}

function PlannedFiles({ files }: { files: PlannedFile[] }) {
  if (files.length === 0) return <p>{words.noFiles}</p>
  return (
    <ul class="planned">
      {files.map(({ path, action, problem }) => (
        <li>
          <code>{reveal(path)}</code>{' '}
          <span class={problem ? 'failed' : 'aside'}>{problem ?? words.actions[action]}</span>
        </li>
      ))}
    </ul>
  )
}
