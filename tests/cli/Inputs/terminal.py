"""Runs a command on a terminal, and prints what it wrote with escapes spelled out."""

import os
import pty
import sys

os.environ["TERM"] = "xterm"
child, terminal = pty.fork()
if child == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
written = b""
try:
    while chunk := os.read(terminal, 4096):
        written += chunk
except OSError:
    pass
os.waitpid(child, 0)
sys.stdout.buffer.write(written.replace(b"\x1b", b"ESC"))
