prompt: how many words is opening.txt
files:
  opening.txt: |
    The river was quiet that morning and nobody came to the bridge.
    A heron stood in the shallows, waiting for the mist to lift.
    Then the bells began.
expect:
  answer: (?i)^(?=[\s\S]*(?:(?:(?<!\d)(?<!\d[.,])28(?:\.0+)?(?!\d|\.\d)|\btwenty.eight\b)))
  files:
    opening.txt: |
      The river was quiet that morning and nobody came to the bridge.
      A heron stood in the shallows, waiting for the mist to lift.
      Then the bells began.
