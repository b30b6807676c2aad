import type { ToolCallPart } from '@tackle/host'
import { isObject, tryParseJson } from '@tackle/plumbing'
import type { CallFragment } from './chunk.ts'

/** The host stores any other id under one that every API takes, so the server's own is kept beside it. */
const STORABLE_ID = /^[\w-]{0,64}$/

interface Draft {
  index: number | undefined
  part: ToolCallPart
  /** It has the index, id and name of the call before it, and may be no more than a last fragment of that one. */
  isEcho: boolean
}

/** Puts calls together from fragments whose index and id may be absent, constant or changing. */
export class CallAssembler {
  private readonly drafts: Draft[] = []

  add(fragment: CallFragment): void {
    const name = fragment.function?.name ?? ''
    const args = fragment.function?.arguments ?? ''
    const { part } = this.draftFor(fragment.index ?? undefined, fragment.id ?? '', name)
    part.id ||= fragment.id ?? ''
    part.name ||= name
    part.arguments += typeof args === 'string' ? args : JSON.stringify(args)
    if (fragment.extra_content) part.native = { extra_content: fragment.extra_content }
  }

  calls(): ToolCallPart[] {
    const drafts = this.drafts.filter(({ part, isEcho }) => part.arguments || (part.name && !isEcho))
    return drafts.map(({ part }, position) => {
      const isRepeat = drafts.findIndex((other) => other.part.id === part.id) < position
      if (isRepeat || STORABLE_ID.test(part.id)) return part
      return { ...part, native: { ...(isObject(part.native) && part.native), id: part.id } }
    })
  }

  private draftFor(index: number | undefined, id: string, name: string): Draft {
    const atIndex = this.drafts.filter((draft) => index === undefined || draft.index === index)
    const known = atIndex.findLast(({ part }) => id !== '' && part.id === id) ?? atIndex.at(-1)
    if (!name) return known ?? this.drafts.at(-1) ?? this.open(index, false)
    if (!known) return this.open(index, false)
    const { part } = known
    if (!part.name) return known
    if (name !== part.name || (id && part.id && id !== part.id)) return this.open(index, false)
    // Some servers repeat the name in every fragment, and some give every call the same index and id.
    return isWholeObject(part.arguments) ? this.open(index, true) : known
  }

  private open(index: number | undefined, isEcho: boolean): Draft {
    const draft: Draft = { index, isEcho, part: { type: 'tool_call', id: '', name: '', arguments: '' } }
    this.drafts.push(draft)
    return draft
  }
}

function isWholeObject(json: string): boolean {
  return json.trimEnd().endsWith('}') && isObject(tryParseJson(json))
}
