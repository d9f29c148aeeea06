"""Writes 200 modules into a folder. Each calls the one before it, and the
first returns the given expression."""

import sys
from pathlib import Path

for index in range(200):
    value = f"9 / n + chain.m{index - 1}::step(n)" if index else sys.argv[2]
    Path(sys.argv[1], f"m{index}.ek9").write_text(f"""#!ek9
defines module chain.m{index}
  defines function
    step()
      -> n as Integer
      <- rtn as Integer: 0
      if n > 0
        rtn: {value}
""")
