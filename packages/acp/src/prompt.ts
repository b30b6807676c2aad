import { fileURLToPath } from 'node:url'
import type { ContentBlock } from '@agentclientprotocol/sdk'
import type { Content } from '@tackle/host'
import { Refusal } from '@tackle/runtime'
import { fenced } from '@tackle/runtime/fenced'

/**
 * An editor's prompt as a message. A link becomes its path in the sentence, and the model reads the file
 * with its own tools, so that policy and the file's encoding hold.
 */
export function messageOfPrompt(blocks: ContentBlock[]): Content[] {
  let sentence = ''
  const quoted: string[] = []
  const images: Content[] = []
  const mention = (uri: string) => {
    sentence += `${/\S$/.test(sentence) ? ' ' : ''}${pathOf(uri)} `
  }
  for (const block of blocks) {
    if (block.type === 'text') sentence += sentence.endsWith(' ') ? block.text.replace(/^ /, '') : block.text
    else if (block.type === 'image') images.push({ type: 'image', mimeType: block.mimeType, data: block.data })
    else if (block.type === 'resource_link') mention(block.uri)
    else if (block.type === 'audio') throw new Refusal('invalid', 'tackle takes no audio. Type the message instead.')
    else {
      const { resource } = block
      mention(resource.uri)
      if ('text' in resource) quoted.push(`${pathOf(resource.uri)}, as the editor has it:\n${fenced(resource.text)}`)
      else if (resource.mimeType?.startsWith('image/')) {
        images.push({ type: 'image', mimeType: resource.mimeType, data: resource.blob })
      }
    }
  }
  const text = [sentence.trimEnd(), ...quoted].filter(Boolean).join('\n\n')
  if (text === '' && images.length === 0) throw new Refusal('invalid', 'The prompt is empty.')
  return text === '' ? images : [{ type: 'text', text }, ...images]
}

/** A fragment, such as #L10-20, says which lines are meant. */
function pathOf(uri: string): string {
  try {
    return fileURLToPath(uri) + new URL(uri).hash
  } catch {
    // It is no file of this machine.
    return uri
  }
}
