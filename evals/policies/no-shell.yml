tools:
  deny: [group:runtime]
