export const DOCUMENT_KINDS = ['pdf', 'docx', 'xlsx', 'pptx'] as const
export type DocumentKind = (typeof DOCUMENT_KINDS)[number]

export interface Job {
  kind: DocumentKind
  bytes: Uint8Array
  /** Where the extra is installed. */
  home: string
  /** Reading stops once there are more lines than this. */
  maxLines: number
}

export interface Extracted {
  text: string
  /** False if the document goes on. */
  isWhole: boolean
}

/** Gives a document's text in parts, such as pages, each of whole lines. */
export type Reader = (bytes: Uint8Array, home: string) => AsyncIterable<string>
