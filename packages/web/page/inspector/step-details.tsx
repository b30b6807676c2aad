import type { ComponentChildren } from 'preact'
import { Json } from '../cards/outcome.tsx'
import { formatDuration, textOf } from '../format.ts'
import { Fold } from '../parts.tsx'
import { words } from '../words/inspector.ts'
import { tokensOf } from './spending.ts'
import type { Step } from './turns.ts'

export function StepDetails({ step: { reply, context, inputs } }: { step: Step }) {
  const { model, stopReason, usage, firstTokenMs, content } = reply
  const facts = {
    [words.model]: model,
    [words.firstToken]: firstTokenMs === undefined ? words.noneStreamed : formatDuration(firstTokenMs),
    [words.usage]: tokensOf(usage) === 0 ? words.unknown : words.tokens(usage.input, usage.cached, usage.output),
    [words.stopReason]: reply.stopped ? words.cutShort : stopReason,
  }
  const { system = '', tools = [] } = context ?? {}
  return (
    <div class="card step-details">
      <dl class="facts">{Object.entries(facts).map(([label, value]) => [<dt>{label}</dt>, <dd>{value}</dd>])}</dl>
      <Section name={words.systemText} note={words.characters(system.length)}>
        {() => <pre class="result scrolls">{system}</pre>}
      </Section>
      <Section name={words.toolSchemas} note={words.tools(tools.length)}>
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
            <Section name={words.replacedHistory} note={input.reason}>
              {() => <Json value={input.messages} />}
            </Section>
          )
        }
        if (input.type === 'notice') return <TextSection name={words.notice} text={input.text} />
        return <TextSection name={words.userMessage} text={textOf(input.content)} />
      })}
      <TextSection name={words.reasoning} text={textOf(content, 'reasoning')} />
      <TextSection name={words.reply} text={textOf(content)} />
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
