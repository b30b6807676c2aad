prompt: how many cpu cores?
expect:
  answer: '(?i)(?<![\w.])(?:[1-9]\d*|one|single|two|dual|four|quad|six|eight|twelve|sixteen)[\s*-]*(?:(?:logical|physical|virtual|available|CPU|processor|processing)[\s*]+)*(?:v?CPUs?|cores?|processors?|threads?)|(?:cores?|CPUs?|CPU\(s\)|processors?)(?: count| available| on this \w+)?[\s*]*(?::|=|is|are)[\s*`]*[1-9]|^\W*[1-9]\d*\W*$'
