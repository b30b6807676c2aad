import { join } from 'node:path'
import { productRoot } from '@tackle/catalog'
import product from '../../../../package.json' with { type: 'json' }
import { sourceFiles, type ToolNames } from './templates.ts'

/** A package that lives anywhere. tackle loads it as it is; `npm install` is only for its tests and types. */
export function standaloneFiles(names: ToolNames): Record<string, string> {
  const { tsx, typescript, '@types/node': nodeTypes } = product.devDependencies
  // These two are on no registry, where anyone could claim their names.
  const shipped = (folder: string) => `file:${join(productRoot, 'dist', folder).replaceAll('\\', '/')}`
  const manifest = {
    name: names.id,
    version: '0.1.0',
    private: true,
    type: 'module',
    exports: './src/index.ts',
    scripts: {
      test: 'node --import tsx --test test/tool.test.ts',
      smoke: 'node --import tsx smoke.ts',
      typecheck: 'tsc',
    },
    devDependencies: {
      '@tackle/host': shipped('host'),
      '@tackle/testkit': shipped('testkit'),
      '@types/node': nodeTypes,
      tsx,
      typescript,
      zod: product.dependencies.zod,
    },
  }
  const compilerOptions = {
    target: 'es2023',
    types: ['node'],
    module: 'preserve',
    moduleResolution: 'bundler',
    allowImportingTsExtensions: true,
    noEmit: true,
    strict: true,
    skipLibCheck: true,
  }
  const files = sourceFiles(names, './src/index.ts')
  return {
    ...files,
    'README.md': `${files['README.md']}\nAfter \`npm install\` you also have editor types, \`npm test\`, \`npm run smoke\` and \`npm run typecheck\`.\n`,
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'tsconfig.json': `${JSON.stringify({ compilerOptions }, null, 2)}\n`,
    '.npmrc':
      '# @tackle/host and @tackle/testkit work only as links into the tackle that they ship with.\ninstall-links=false\n',
    '.gitignore': 'node_modules/\n',
  }
}
