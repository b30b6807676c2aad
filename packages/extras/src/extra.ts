export const GPU_BUILDS = ['cuda', 'vulkan', 'metal'] as const
export type Gpu = (typeof GPU_BUILDS)[number]

/** Packages too heavy to ship, which `tackle add NAME` installs. */
export interface Extra {
  /** What it is, to follow "needs", such as "the browser driver". */
  about: string
  /** About how much disk it takes. */
  megabytes: number
  /** Each package with its exact version. Throws if there is no build for this machine. */
  packages(build: { gpu?: Gpu | undefined }): Record<string, string>
  /** Leaves out optional dependencies, where those are the builds for other machines. */
  omitOptional?: boolean
}
