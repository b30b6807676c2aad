import * as z from 'zod'

function groupSchemas() {
  const bytes = z.number()
  /** A string, since a filesystem's size can pass 2^53. */
  const decimal = z.string().regex(/^\d+$/)

  const space = { totalBytes: decimal, usedBytes: decimal, availableBytes: decimal, usedPercent: z.number().nullable() }

  return {
    os: z
      .object({ prettyName: z.string().nullable(), id: z.string().nullable(), versionId: z.string().nullable() })
      .nullable(),
    kernel: z
      .object({ release: z.string(), arch: z.string(), hostname: z.string(), uptimeSeconds: z.number() })
      .nullable(),
    cpu: z
      .object({
        model: z.string().nullable(),
        logicalCount: z.number(),
        availableParallelism: z.number(),
        loadAverage: z.object({ one: z.number(), five: z.number(), fifteen: z.number() }),
        usagePercent: z.number().nullable(),
      })
      .nullable(),
    memory: z
      .object({
        totalBytes: bytes,
        freeBytes: bytes,
        availableBytes: bytes.nullable(),
        swapTotalBytes: bytes,
        swapFreeBytes: bytes,
      })
      .nullable(),
    filesystem: z.object({ path: z.string(), ...space }).nullable(),
    mounts: z.array(z.object({ path: z.string(), type: z.string(), ...space })).nullable(),
    limits: z
      .object({
        memoryMaxBytes: bytes.nullable(),
        memoryCurrentBytes: bytes.nullable(),
        cpuQuota: z.number().nullable().describe('In CPUs'),
        cpuAffinityCount: z.number().nullable(),
      })
      .nullable(),
  }
}

export const SystemInfo = z.lazy(() => {
  const groups = groupSchemas()
  return z.object({
    summary: z.string(),
    status: z.enum(['ok', 'partial']),
    issues: z.array(z.object({ group: z.object(groups).keyof(), message: z.string() })),
    ...groups,
  })
})

export type SystemInfo = z.output<typeof SystemInfo>
export type GroupName = keyof ReturnType<typeof groupSchemas>
export type Group<Name extends GroupName> = NonNullable<SystemInfo[Name]>
