prompt: how much disk space do i have left
expect:
  answer: (?i)\d[\s*]*(?:[KMGT]i?B?(?![a-z])|(?:kilo|mega|giga|tera|gibi|mebi)?bytes|gigs?\b|字节|兆)
