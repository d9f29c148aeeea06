"""Runs a command whose distcc has a private server on loopback."""

import os
import socket
import subprocess
import sys
import threading


def serve(listener: socket.socket) -> None:
    connection, _ = listener.accept()
    with connection:
        # Under root it becomes a user who may not enter lit's TMPDIR.
        subprocess.run(["distccd", "--inetd", "--log-stderr"],
                       env={"PATH": os.environ["PATH"]},
                       stdin=connection.fileno(), stdout=connection.fileno(),
                       check=False)


with socket.create_server(("127.0.0.1", 0)) as server:
    threading.Thread(target=serve, args=[server], daemon=True).start()
    sys.exit(subprocess.call(sys.argv[1:], env={
        **os.environ,
        "DISTCC_HOSTS": f"127.0.0.1:{server.getsockname()[1]}",
        "DISTCC_DIR": os.getcwd(),
    }))
