prompt: "Bump the version in package.json to 1.5.0"
files:
  package.json: "{\n  \"name\": \"kit\",\n  \"version\": \"1.4.2\"\n}\n"
expect:
  check: 'node -e "process.exit(require(''./package.json'').version !== ''1.5.0'' | 0)"'
