import type { JsonSchema } from '@tackle/host'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { CallOutcome } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { Json, Outcome, PlainCall } from '../cards/outcome.tsx'
import { formatDuration } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Fold, isComposing, Problem } from '../parts.tsx'
import { useAttempt } from '../requests.ts'
import { argumentsOf, type Field, fieldsOf, showValue } from './fields.ts'

interface CallFormProps {
  preset: string
  model: string | undefined
  tool: string
  parameters: JsonSchema
}

export function CallForm({ preset, model, tool, parameters }: CallFormProps) {
  const fields = fieldsOf(parameters)
  const [outcome, setOutcome] = useState<CallOutcome>()
  const { attempt, error, isPending } = useAttempt()
  const running = useRef<AbortController>()
  const stop = () => running.current?.abort()
  useEffect(() => stop, [])

  function run(form: HTMLFormElement) {
    const args = argumentsOf(fields, new FormData(form))
    running.current = new AbortController()
    const { signal } = running.current
    setOutcome(undefined)
    return attempt(async () => {
      try {
        setOutcome(await api.call(preset, { tool, args, model }, signal))
      } catch (thrown) {
        if (!signal.aborted) throw thrown
      }
    })
  }

  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          if (!isPending) void run(event.currentTarget)
        }}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !isComposing(event)) {
            event.currentTarget.requestSubmit()
          }
        }}
      >
        {fields.map((field, index) => (
          <FieldInput key={field.name} id={`field-${index}`} field={field} />
        ))}
        <div class="actions">
          <button type="submit" class="primary">
            {isPending && <Icon name="spinner" />} Run
          </button>
          {isPending && (
            <button type="button" onClick={stop}>
              Stop
            </button>
          )}
          <small>The call is real, and counts as approved.</small>
        </div>
      </form>
      <Problem text={error?.message} />
      {outcome && <Result outcome={outcome} />}
      <Fold summary="Schema">{() => drawJson(parameters)}</Fold>
    </>
  )
}

function FieldInput({ id, field }: { id: string; field: Field }) {
  const { name, type, description, isRequired, choices, fallback } = field
  const placeholder = fallback === undefined ? '' : showValue(fallback, field)
  const shared = { id, name, 'aria-describedby': `${id}-about` }

  function drawInput() {
    if (type === 'integer' || type === 'number') {
      return <input {...shared} type="number" step="any" required={isRequired} placeholder={placeholder} />
    }
    if (!choices) {
      const example = field.isText ? '' : type === 'array' ? '["…"]' : 'JSON'
      return <textarea {...shared} rows={1} spellcheck={false} placeholder={placeholder || example} />
    }
    return (
      <select {...shared}>
        {!isRequired && <option value="">{placeholder ? `default (${placeholder})` : 'not set'}</option>}
        {choices.map((choice) => (
          <option value={showValue(choice, field)}>{String(choice)}</option>
        ))}
      </select>
    )
  }

  return (
    <div class="field">
      <label for={id}>{name}</label>
      <small>{isRequired ? `${type}, required` : type}</small>
      {drawInput()}
      <p id={`${id}-about`}>{description}</p>
    </div>
  )
}

function Result({ outcome }: { outcome: CallOutcome }) {
  const { ok, error, view, value, durationMs } = outcome
  const section = useRef<HTMLElement>(null)
  useEffect(() => section.current?.scrollIntoView({ block: 'nearest' }), [])
  return (
    <section class="call-result" aria-label="Result" ref={section}>
      <h2>
        <Icon name={ok ? 'check' : 'cross'} /> {error?.code ?? 'Done'} <small>{formatDuration(durationMs)}</small>
      </h2>
      <Outcome result={outcome} />
      {view && <Fold summary="What the model would get">{() => <PlainCall result={outcome} />}</Fold>}
      {typeof value === 'object' && <Fold summary="Value">{() => drawJson(value)}</Fold>}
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
