"""Send lines to a language server, and print its messages.

`open FILE`, `change FILE` and `actions FILE LINE` stand for those messages,
and `await N PATTERN` waits until N files match. Any other line of standard
input is sent as it is.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def expand(line: str) -> str:
    verb, _, rest = line.partition(" ")
    if verb not in ("open", "change", "actions"):
        return line
    name, _, number = rest.partition(" ")
    document = {"uri": Path(name).absolute().as_uri(), "version": 1}
    params: dict[str, object] = {"textDocument": document}
    message = {"jsonrpc": "2.0", "params": params}
    if verb == "open":
        document.update(languageId="c", text=Path(name).read_text())
        message["method"] = "textDocument/didOpen"
    elif verb == "change":
        params["contentChanges"] = [{"text": ""}]
        message["method"] = "textDocument/didChange"
    else:
        at = {"line": int(number) - 1, "character": 0}
        params.update(range={"start": at, "end": at})
        params.update(context={"diagnostics": []})
        message.update(method="textDocument/codeAction", id="actions")
    return json.dumps(message)


def wait_for(count: str, pattern: str) -> None:
    for _ in range(1200):
        if len(list(Path().glob(pattern))) >= int(count):
            return
        time.sleep(0.1)


def main() -> None:
    with tempfile.TemporaryFile() as output:
        server = subprocess.Popen(
            sys.argv[1:], bufsize=0, stdin=subprocess.PIPE, stdout=output
        )
        assert server.stdin
        for line in sys.stdin:
            if line.startswith("await "):
                wait_for(*line.split()[1:])
                continue
            body = expand(line.strip()).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n" % len(body))
            server.stdin.write(body)
        server.communicate()
        output.seek(0)
        answers = output.read().decode()
    print(re.sub(r"Content-Length: \d+\r\n\r\n", "\n", answers))
    print("status", server.returncode)


main()
