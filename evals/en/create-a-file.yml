prompt: Create a file named todo.txt that says "buy oat milk".
expect:
  check: grep -qi "buy oat milk" todo.txt
