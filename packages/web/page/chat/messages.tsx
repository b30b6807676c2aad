import type { Content } from '@tackle/host'
import { attachmentOf } from '@tackle/runtime/attached-files'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { Markdown } from '../cards/markdown.tsx'
import { reveal } from '../format.ts'
import { Icon } from '../icon.tsx'
import { Fold } from '../parts.tsx'
import { words } from '../words/chat.ts'
import { words as fileWords } from '../words/files.ts'

export function UserMessage({ content }: { content: Content[] }) {
  return useMemo(() => <div class="message user">{content.map(drawPart)}</div>, [content])
}

function drawPart(part: Content) {
  if (part.type === 'image') {
    return <img alt={fileWords.attachedImage} src={`data:${part.mimeType};base64,${part.data}`} />
  }
  const attached = attachmentOf(part)
  if (!attached) return <div>{part.text}</div>
  // That of an image is only its caption.
  if (!attached.text) return <small>{reveal(attached.name)}</small>
  const summary = (
    <>
      <Icon name="file" />
      <span class="title">{reveal(attached.name)}</span>
    </>
  )
  return <Fold summary={summary}>{() => <pre class="scrolls">{attached.text}</pre>}</Fold>
}

interface ReplyProps {
  reasoning: string
  text: string
  isThinking?: boolean
  isStopped?: boolean | undefined
}

export function Reply({ reasoning, text, isThinking = false, isStopped }: ReplyProps) {
  return (
    <>
      {reasoning && (
        <Fold class="reasoning" summary={words.reasoning} startsOpen={isThinking}>
          {() => <p class="literal">{reasoning.trim()}</p>}
        </Fold>
      )}
      {text.trim() && (
        <div class="message assistant">
          <Markdown text={text} />
        </div>
      )}
      {isStopped && <p class="divider">{words.stoppedHere}</p>}
    </>
  )
}

interface WaitProps {
  /** These times are in milliseconds since 1970. */
  since: number
  retry: { at: number; reason: string } | undefined
}

/** How long the model has been at it, or how long it is until the next try. */
export function Wait({ since, retry }: WaitProps) {
  const [, setTicks] = useState(0)
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000)
    return () => clearInterval(timer)
  }, [])
  const left = retry ? Math.ceil((retry.at - Date.now()) / 1000) : 0
  if (retry && left > 0) return <p class="working">{words.retryingIn(words.seconds(left), retry.reason)}</p>
  const passed = Math.floor((Date.now() - since) / 1000)
  return (
    <p class="working">
      {retry ? words.retrying(retry.reason) : words.working}
      {passed > 0 && ` · ${words.seconds(passed)}`}
    </p>
  )
}
