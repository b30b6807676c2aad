prompt: "Add node_modules to .gitignore"
files:
  .gitignore: "dist\n"
expect:
  check: "grep -q '^node_modules' .gitignore && grep -qx dist .gitignore"
