import { isObject, storeKey } from '@tackle/plumbing'
import { ModelError } from '../errors.ts'
import type { Content, ImageContent, Message } from '../messages.ts'
import type { Session } from '../session/session.ts'
import type { ModelReply, ModelRequest, SendRequest } from './adapter.ts'

const TEXT_ONLY_RECORD = 'models/text-only'
const REFUSED_RECORD = 'models/refused-images'
const NOTE: Content = { type: 'text', text: '[An image was left out here: the model did not accept it.]' }
/** The model takes images, but not one of these. */
const BAD_IMAGE =
  /too (large|big|small|wide)|exceed|dimension|pixel|corrupt|could not process|(unsupported|invalid|valid) image|does not match/i
const TOO_MANY = /too many|at most \d+ image|number of images|many-image/i
const MAX_GUESSES = 24

/** What a session has learnt of one model and images, each of which is known by its hash. */
interface Verdicts {
  isTextOnly: boolean
  hasWarned: boolean
  refused: Set<unknown>
  accepted: Set<string>
}

const hashes = new WeakMap<ImageContent, string>()
const notedVersions = new WeakMap<Message, Message>()

/** Makes a request. An image that the model rejects is replaced by a note from then on. */
export async function withImageFallback(request: ModelRequest, send: SendRequest): Promise<ModelReply> {
  const images = imagesIn(request.messages)
  if (images.length === 0) return send(request)
  const { session, model, facts } = request
  const verdicts = session.state(`models/images/${model.label}`, () => loggedVerdicts(session, model.label))
  const sendOnly = async (kept: string[]) => {
    const reply = await send({ ...request, messages: request.messages.map((item) => withOnly(kept, item)) })
    for (const image of kept) verdicts.accepted.add(image)
    return reply
  }

  if (facts?.images === false && !verdicts.hasWarned) {
    verdicts.hasWarned = true
    request.warn(`${model.label} takes no images, and gets a note in place of each.`)
  }
  const isTextOnly = verdicts.isTextOnly || facts?.images === false
  const offered = isTextOnly ? [] : images.filter((image) => !verdicts.refused.has(image))
  try {
    return await sendOnly(offered)
  } catch (error) {
    if (!isRejection(error) || offered.length === 0) throw error
    request.onRetry({ attempt: 1, delayMs: 0, reason: 'the model rejected an image' })
    const { message } = error
    const takesImages = verdicts.accepted.size > 0 || BAD_IMAGE.test(message) || TOO_MANY.test(message)
    // A refusal does not say which image it means, but it is quick and free.
    for (const dropped of takesImages ? guesses(offered, verdicts.accepted, message) : [offered]) {
      const kept = offered.filter((image) => !dropped.includes(image))
      const reply = await sendOnly(kept).catch((next: unknown) => {
        if (!isRejection(next)) throw next
      })
      if (!reply) continue
      for (const image of dropped) verdicts.refused.add(image)
      verdicts.isTextOnly = !takesImages
      const record = takesImages ? REFUSED_RECORD : TEXT_ONLY_RECORD
      session.record(record, { version: 1, model: model.label, images: dropped })
      request.warn(`${model.label} rejected an image, and gets a note in its place. ${message}`)
      return reply
    }
    throw error
  }
}

/** Which images to leave out, fewest first: each new one, each pair of them, all the new ones, all. */
function guesses(offered: string[], accepted: ReadonlySet<string>, refusal: string): string[][] {
  if (TOO_MANY.test(refusal)) {
    return offered.map((_, index) => offered.slice(0, index + 1)).filter(isWorthTrying(offered.length))
  }
  const fresh = offered.filter((image) => !accepted.has(image)).reverse()
  const pairs = fresh.flatMap((first, index) => fresh.slice(index + 1).map((second) => [first, second]))
  const few = [...fresh.map((image) => [image]), ...pairs].slice(0, MAX_GUESSES)
  return [...few, ...(fresh.length > 2 ? [fresh] : []), ...(offered.length > fresh.length ? [offered] : [])]
}

/** The oldest go first, in steps that double. */
function isWorthTrying(total: number): (dropped: string[]) => boolean {
  return ({ length }) => length === total || Number.isInteger(Math.log2(length))
}

function isRejection(error: unknown): error is ModelError {
  return error instanceof ModelError && error.kind === 'images'
}

function loggedVerdicts(session: Session, label: string): Verdicts {
  const recordsOf = (name: string) =>
    Array.from(session.eventsOf('plugin', name), ({ data }) => data)
      .filter(isObject)
      .filter(({ model }) => model === label)
  return {
    isTextOnly: recordsOf(TEXT_ONLY_RECORD).length > 0,
    hasWarned: false,
    refused: new Set(recordsOf(REFUSED_RECORD).flatMap(({ images }) => images)),
    accepted: new Set(),
  }
}

function imagesIn(messages: readonly Message[]): string[] {
  const found = new Set<string>()
  for (const { content } of messages) {
    for (const part of content) if (part.type === 'image') found.add(hashOf(part))
  }
  return [...found]
}

function hashOf(image: ImageContent): string {
  const hash = hashes.get(image) ?? storeKey(image.data)
  hashes.set(image, hash)
  return hash
}

/** The same object each time, so that its wire form stays cached. */
function withOnly(kept: string[], message: Message): Message {
  if (message.role === 'assistant') return message
  const content = message.content.map((part) => (part.type === 'image' && !kept.includes(hashOf(part)) ? NOTE : part))
  const hasContent = (other: Message | undefined) => other?.content.every((part, i) => part === content[i])
  const noted = [message, notedVersions.get(message)].find(hasContent) ?? { ...message, content }
  notedVersions.set(message, noted)
  return noted
}
