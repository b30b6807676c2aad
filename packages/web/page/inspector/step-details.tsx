import type { ComponentChildren } from 'preact'
import { Json } from '../cards/outcome.tsx'
import { count, formatDuration, textOf } from '../format.ts'
import { Fold } from '../parts.tsx'
import type { Step } from './steps.ts'

export function StepDetails({ step: { reply, context, inputs } }: { step: Step }) {
  const { model, stopReason, usage, firstTokenMs, content } = reply
  const facts = {
    Model: model,
    'First token': firstTokenMs === undefined ? 'none streamed' : formatDuration(firstTokenMs),
    Tokens: `${usage.input} in, of which ${usage.cached} cached; ${usage.output} out`,
    'Stop reason': stopReason,
  }
  const { system = '', tools = [] } = context ?? {}
  return (
    <div class="card step-details">
      <dl class="facts">{Object.entries(facts).map(([label, value]) => [<dt>{label}</dt>, <dd>{value}</dd>])}</dl>
      <Section name="System text" note={count(system.length, 'character')}>
        {() => <pre class="result scrolls">{system}</pre>}
      </Section>
      <Section name="Tool schemas" note={count(tools.length, 'tool')}>
        {() =>
          tools.map(({ name, description, parameters }) => (
            <Section name={name} note={description}>
              {() => [<pre class="result">{description}</pre>, <Json value={parameters} />]}
            </Section>
          ))
        }
      </Section>
      {inputs.map((input) => {
        if (input.type === 'history') {
          return (
            <Section name="Replaced history" note={input.reason}>
              {() => <Json value={input.messages} />}
            </Section>
          )
        }
        if (input.type === 'notice') return <TextSection name="Notice" text={input.text} />
        return <TextSection name="User message" text={textOf(input.content)} />
      })}
      <TextSection name="Reasoning" text={textOf(content, 'reasoning')} />
      <TextSection name="Reply" text={textOf(content)} />
    </div>
  )
}

function TextSection({ name, text }: { name: string; text: string }) {
  if (!text) return null
  return (
    <Section name={name} note={text}>
      {() => <pre class="result scrolls">{text}</pre>}
    </Section>
  )
}

function Section({ name, note, children }: { name: string; note: string; children(): ComponentChildren }) {
  return <Fold summary={[<b>{name}</b>, <span class="title">{note.slice(0, 200)}</span>]}>{children}</Fold>
}
