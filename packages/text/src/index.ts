export { type ClipLimits, type Clipped, clip, formatBytes } from './clip.ts'
export { type Decoded, decode } from './decode.ts'
export { didYouMean, editDistance, nearest } from './nearest.ts'
export { stripControls } from './terminal.ts'
