import { isObject, messageOf } from '@tackle/plumbing'
import type { Content, Message } from '../messages.ts'
import type { Session } from '../session/session.ts'
import type { ModelReply, ModelRequest } from './adapter.ts'

const RECORD = 'models/text-only'
const NOTE: Content = { type: 'text', text: '[An image was left out here: the model did not accept it.]' }
/** The model takes images, but not one of these. */
const BAD_IMAGE = /too (large|big|small)|exceed|dimension|corrupt|could not process|unsupported image|does not match/i

interface Refusals {
  /** The labels of the models that take no images. */
  models: Set<unknown>
  /** The messages whose images spoilt a request. */
  messages: Set<Message>
}

const notedVersions = new WeakMap<Message, Message>()

/** Makes a request, and if the model rejects its images, makes it again with a note in their place from then on. */
export async function withImageFallback(
  request: ModelRequest,
  ask: (request: ModelRequest) => Promise<ModelReply>,
  isRejection: (error: unknown) => boolean,
): Promise<ModelReply> {
  const { session, model } = request
  const refused = session.state(RECORD, () => loggedRefusals(session))
  const isTextOnly = refused.models.has(model.label)
  const messages = request.messages.map((item) => (isTextOnly || refused.messages.has(item) ? withNotes(item) : item))
  try {
    return await ask({ ...request, messages })
  } catch (error) {
    if (!isRejection(error) || !messages.some(hasImage)) throw error
    request.onRetry({ attempt: 1, delayMs: 0, reason: 'the model rejected an image' })
    const reply = await ask({ ...request, messages: messages.map(withNotes) })
    // Only now is it certain that the images were the cause.
    if (BAD_IMAGE.test(messageOf(error))) for (const item of messages.filter(hasImage)) refused.messages.add(item)
    else {
      refused.models.add(model.label)
      session.record(RECORD, { version: 1, model: model.label })
    }
    request.warn(`${model.label} rejected an image, and gets a note in its place. ${messageOf(error)}`)
    return reply
  }
}

function loggedRefusals({ events }: Session): Refusals {
  const labels = events.flatMap((event) =>
    event.type === 'plugin' && event.plugin === RECORD && isObject(event.data) ? [event.data.model] : [],
  )
  return { models: new Set(labels), messages: new Set() }
}

function hasImage({ content }: Message): boolean {
  return content.some(({ type }) => type === 'image')
}

/** The same object each time, so that its wire form stays cached. */
function withNotes(message: Message): Message {
  if (message.role === 'assistant' || !hasImage(message)) return message
  const noted = notedVersions.get(message) ?? {
    ...message,
    content: message.content.map((part) => (part.type === 'image' ? NOTE : part)),
  }
  notedVersions.set(message, noted)
  return noted
}
