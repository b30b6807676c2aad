import type { Content } from '@tackle/host'
import type { CallOutcome } from '../../src/protocol.ts'
import { plainOutput, reveal } from '../format.ts'
import { words } from '../words/common.ts'
import { Highlighted } from './highlight.tsx'
import { drawView } from './views.tsx'

/** A call as its tool declared it, or else as its arguments and the text that came back. */
export function Outcome({ args, result }: { args?: unknown; result: CallOutcome | undefined }) {
  return drawView(result?.view) ?? <PlainCall args={args} result={result} />
}

export function PlainCall({ args, result }: { args?: unknown; result?: CallOutcome | undefined }) {
  return (
    <div class="card plain">
      {args !== undefined && <Arguments args={args} />}
      {result?.content.map((part) => (
        <Part part={part} isError={!result.ok} />
      ))}
    </div>
  )
}

export function Json({ value }: { value: unknown }) {
  return (
    <pre class="scrolls">
      <Highlighted text={JSON.stringify(value, null, 2) ?? ''} language="json" />
    </pre>
  )
}

function Arguments({ args }: { args: unknown }) {
  const entries: [string, unknown][] =
    typeof args === 'object' && args !== null ? Object.entries(args) : [['arguments', args]]
  if (entries.length === 0) return null
  return (
    <dl class="facts arguments scrolls">
      {entries.map(([name, value]) => [
        <dt>{reveal(name)}</dt>,
        <dd>{reveal(typeof value === 'string' ? value : JSON.stringify(value))}</dd>,
      ])}
    </dl>
  )
}

function Part({ part, isError }: { part: Content; isError: boolean }) {
  if (part.type === 'image') return <img alt={words.toolImage} src={`data:${part.mimeType};base64,${part.data}`} />
  return (
    <pre class={isError ? 'result failed scrolls' : 'result scrolls'}>{plainOutput(part.text) || words.noOutput}</pre>
  )
}
