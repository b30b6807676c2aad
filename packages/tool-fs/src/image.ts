import { hasExtra, importExtra } from '@tackle/extras'
import { messageOf, ownCommand } from '@tackle/plumbing'
import { formatBytes } from '@tackle/text'

/** Providers take 5 MB of base64. */
const MAX_BYTES = 3.75 * 1024 * 1024
/** In pixels. Models see no more detail than this, and some providers refuse a longer side. */
const MAX_SIDE = 2000
const MAX_PIXELS = 250_000_000
const TIMEOUT_SECONDS = 60

export interface FittedImage {
  image: { mimeType: string; data: string }
  /** How it was scaled, if it was. */
  note?: string
}

/** The image as a model can take it. */
export async function fitImage(name: string, bytes: Buffer, mimeType: string, home: string): Promise<FittedImage> {
  const isSmall = bytes.length <= MAX_BYTES
  const asItIs = () => ({ image: { mimeType, data: bytes.toString('base64') } })
  const tooLarge = `${name} is an image of ${formatBytes(bytes.length)}, and a model takes up to ${formatBytes(MAX_BYTES)}`
  if (!hasExtra('images', home)) {
    if (isSmall) return asItIs()
    throw new Error(`${tooLarge}. The user can run \`${ownCommand()} add images\` to have it scaled down.`)
  }
  try {
    return (await scale(bytes, mimeType, home)) ?? asItIs()
  } catch (error) {
    if (isSmall) return asItIs()
    throw new Error(`${tooLarge}, and scaling it failed: ${messageOf(error)}. Read a scaled-down copy.`)
  }
}

async function scale(bytes: Buffer, mimeType: string, home: string): Promise<FittedImage | undefined> {
  const { default: sharp } = await importExtra<typeof import('sharp')>('images', 'sharp', home)
  const source = sharp(bytes, { autoOrient: true, limitInputPixels: MAX_PIXELS }).timeout({ seconds: TIMEOUT_SECONDS })
  const { width, height } = (await source.metadata()).autoOrient
  if (bytes.length <= MAX_BYTES && Math.max(width, height) <= MAX_SIDE) return undefined

  const resized = source.resize(MAX_SIDE, MAX_SIDE, { fit: 'inside', withoutEnlargement: true })
  // PNG keeps the text of a screenshot sharp.
  const png = mimeType === 'image/jpeg' ? undefined : await resized.clone().png().toBuffer({ resolveWithObject: true })
  const { data, info } =
    png && png.data.length <= MAX_BYTES
      ? png
      : await resized.flatten({ background: 'white' }).jpeg({ quality: 80 }).toBuffer({ resolveWithObject: true })
  const isResized = info.width !== width || info.height !== height
  return {
    image: { mimeType: `image/${info.format}`, data: data.toString('base64') },
    note: isResized ? `Scaled down from ${width}x${height} to ${info.width}x${info.height}.` : 'Compressed to fit.',
  }
}
