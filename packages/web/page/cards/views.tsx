import type { View } from '@tackle/host'
import { type FileDiff, parseDiff } from '@tackle/runtime/diff'
import { plainOutput, reveal } from '../format.ts'
import { Capped, CopyButton } from '../parts.tsx'
import { words } from '../words/common.ts'
import { Highlighted } from './highlight.tsx'

type Of<Kind extends View['kind']> = Omit<Extract<View, { kind: Kind }>, 'kind'>

const FIRST_LINES = 400
const FIRST_FILES = 30
const HIGH_PERCENT = 90

/** The card that a tool declared. Undefined for a kind that this page does not know, or a view that is malformed. */
export function drawView(view: View | undefined) {
  try {
    // Called, not mounted, so that an untyped plugin's mistake is caught here.
    switch (view?.kind) {
      case 'diff':
        return parseDiff(view.diff).map(drawFileDiff)
      case 'terminal':
        return drawTerminal(view)
      case 'matches':
        return view.files.length > 0 ? drawMatches(view) : undefined
      case 'code':
        return drawCode(view)
      case 'gauges':
        return drawGauges(view)
      default:
        return undefined
    }
  } catch {
    return undefined
  }
}

function drawFileDiff({ path, lines }: FileDiff) {
  const total = (kind: string) => lines.filter((line) => line.kind === kind).length
  return (
    <div class="card diff">
      <div class="card-head">
        <span>{reveal(path)}</span>
        <b class="added">+{total('added')}</b>
        <b class="removed">−{total('removed')}</b>
      </div>
      <Capped items={lines} limit={FIRST_LINES}>
        {(shown) =>
          shown.map(({ kind, text, number }) => (
            <div class={`line ${kind}`}>
              <span class="number">{number}</span>
              <span>{reveal(text)}</span>
            </div>
          ))
        }
      </Capped>
    </div>
  )
}

function drawTerminal({ command, output = '', exitCode }: Of<'terminal'>) {
  const text = plainOutput(output)
  return (
    <div class="card terminal">
      <pre class="command">{reveal(command)}</pre>
      {text && (
        <div class="tail">
          <pre>{text}</pre>
        </div>
      )}
      {Boolean(exitCode) && <div class="exit">{words.exitCode(Number(exitCode))}</div>}
    </div>
  )
}

function drawMatches({ files }: Of<'matches'>) {
  const groups = files.map(({ path, lines }) => (
    <section>
      <div class="card-head">
        <span>{reveal(path)}</span>
        {lines.length || null}
      </div>
      {lines.map(({ line, text }) => (
        <div class="line">
          <span class="number">{line}</span>
          <span>{reveal(text.trimEnd())}</span>
        </div>
      ))}
    </section>
  ))
  return (
    <div class="card matches scrolls">
      <Capped items={groups} limit={FIRST_FILES}>
        {(shown) => shown}
      </Capped>
    </div>
  )
}

function drawCode({ text, path, language = path?.split('.').at(-1), firstLine = 1 }: Of<'code'>) {
  const code = reveal(text.replaceAll('\r\n', '\n').replace(/\n$/, ''))
  const numbers = code.split('\n').map((_line, index) => firstLine + index)
  return (
    <div class="card code">
      <div class="card-head">
        <span>{reveal(path ?? language ?? 'text')}</span>
        <CopyButton text={text} />
      </div>
      <div class="listing scrolls">
        <pre class="number">{numbers.join('\n')}</pre>
        <pre>
          <Highlighted text={code} language={language} />
        </pre>
      </div>
    </div>
  )
}

function drawGauges({ gauges, facts }: Of<'gauges'>) {
  return (
    <div class="card system">
      <div class="gauges">
        {gauges.map(({ label, percent, detail }) => (
          <div class={percent >= HIGH_PERCENT ? 'gauge high' : 'gauge'}>
            <span>{label}</span>
            <b>{Math.round(percent)}%</b>
            <progress max={100} value={percent} aria-label={label} />
            <small>{detail}</small>
          </div>
        ))}
      </div>
      <dl class="facts">{facts.map(({ label, value }) => [<dt>{label}</dt>, <dd>{value}</dd>])}</dl>
    </div>
  )
}
