import { browser } from './entries/browser.ts'
import { documents } from './entries/documents.ts'
import { images } from './entries/images.ts'
import { local } from './entries/local.ts'
import type { Extra } from './extra.ts'

const EXTRAS = { local, documents, images, browser }

export type ExtraName = keyof typeof EXTRAS

export function isExtraName(name: string): name is ExtraName {
  return Object.hasOwn(EXTRAS, name)
}

export function extraNames(): ExtraName[] {
  return Object.keys(EXTRAS).filter(isExtraName)
}

export function extraNamed(name: ExtraName): Extra {
  return EXTRAS[name]
}
