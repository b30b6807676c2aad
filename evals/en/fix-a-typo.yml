prompt: Fix the typo "recieve" in README.md.
files:
  README.md: "# Mailer\n\nYou will recieve one message a day.\n"
expect:
  files:
    README.md: "# Mailer\n\nYou will receive one message a day.\n"
