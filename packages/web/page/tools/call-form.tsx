import type { JsonSchema } from '@tackle/host'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { CallOutcome } from '../../src/protocol.ts'
import { post } from '../api.ts'
import { Json, Outcome, PlainCall } from '../cards/outcome.tsx'
import { formatDuration } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Fold, isComposing, Problem } from '../parts.tsx'
import { useAttempt } from '../requests.ts'
import { words } from '../words/tools.ts'
import { FieldInput } from './field-input.tsx'
import { type Fault, fieldsOf, readForm, type Texts, textIn } from './fields.ts'
import { useKept } from './kept.ts'

interface CallFormProps {
  /** The route of the preset or the chat whose tool it is. */
  owner: string
  model: string | undefined
  tool: string
  parameters: JsonSchema
  /** Its preset does not load at present. */
  isStale: boolean
}

export function CallForm({ owner, model, tool, parameters, isStale }: CallFormProps) {
  const fields = fieldsOf(parameters)
  const [texts, setTexts] = useKept<Texts>(`form.${tool}`, {})
  const [faults, setFaults] = useState(new Map<string, Fault>())
  const [outcome, setOutcome] = useState<CallOutcome>()
  const { attempt, error, isPending, clearError } = useAttempt()
  const running = useRef<AbortController>()
  const stop = () => running.current?.abort()
  useEffect(() => stop, [])
  // The last failure may have been the preset's, which has since been mended.
  useEffect(clearError, [parameters])

  async function run() {
    const { args, faults } = readForm(fields, texts)
    setFaults(faults)
    setOutcome(undefined)
    if (faults.size > 0) return
    if (tool === 'bash' && args.background === true) throw new Error(words.noBackground)
    running.current = new AbortController()
    const { signal } = running.current
    try {
      setOutcome(await post<CallOutcome>(`${owner}/calls`, { tool, args, model }, signal))
    } catch (thrown) {
      if (!signal.aborted) throw thrown
    }
  }

  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          if (!isPending && !isStale) void attempt(run)
        }}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !isComposing(event)) {
            event.currentTarget.requestSubmit()
          }
        }}
      >
        {fields.map((field, index) => (
          <FieldInput
            key={field.name}
            id={`field-${index}`}
            field={field}
            text={textIn(texts, field)}
            fault={faults.get(field.name)}
            onText={(text) => setTexts({ ...texts, [field.name]: text })}
          />
        ))}
        <div class="actions">
          <button type="submit" class="primary" disabled={isStale}>
            {isPending && <Icon name="spinner" />} {words.run}
          </button>
          {isPending && (
            <button type="button" onClick={stop}>
              {words.stop}
            </button>
          )}
          <small>{words.isReal}</small>
        </div>
      </form>
      <Problem text={error?.message} />
      {outcome && <Result outcome={outcome} />}
      <Fold summary={words.schema}>{() => drawJson(parameters)}</Fold>
    </>
  )
}

function Result({ outcome }: { outcome: CallOutcome }) {
  const { ok, error, view, value, durationMs } = outcome
  const section = useRef<HTMLElement>(null)
  useEffect(() => section.current?.scrollIntoView({ block: 'nearest' }), [])
  return (
    <section class="call-result" aria-label={words.result} ref={section}>
      <h2>
        <Icon name={ok ? 'check' : 'cross'} /> {error?.code ?? words.done} <small>{formatDuration(durationMs)}</small>
      </h2>
      <Outcome result={outcome} />
      {view && <Fold summary={words.forModel}>{() => <PlainCall result={outcome} />}</Fold>}
      {typeof value === 'object' && <Fold summary={words.value}>{() => drawJson(value)}</Fold>}
    </section>
  )
}

function drawJson(value: unknown) {
  return (
    <div class="card">
      <Json value={value} />
    </div>
  )
}
