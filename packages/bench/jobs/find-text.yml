prompt: "Find where MAX_RETRIES is set."
files:
  src/main.py: "import net\n"
  src/net.py: "MAX_RETRIES = 5\n"
expect:
  answer: "net\\.py"
