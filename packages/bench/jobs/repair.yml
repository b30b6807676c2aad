prompt: "is_even in util.py returns the opposite of what it should. Please fix it."
files:
  util.py: "def is_even(n):\n    return n % 2 == 1\n"
expect:
  check: "python3 -c 'from util import *; assert is_even(2) and not is_even(3)'"
