"""A real pseudo-terminal, with a count of the keys pressed."""

import os
import re
import select
import time

import pytest

pty = pytest.importorskip("pty", reason="pseudo-terminals are POSIX only")
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]|\x1b[=>]|[\r\x07]")


class Terminal:
    def __init__(self, start):
        """`start` takes Popen's keyword arguments."""
        import fcntl
        import struct
        import termios

        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.process = start(stdin=slave, stdout=slave, stderr=slave, start_new_session=True)
        os.close(slave)
        self.raw, self.seen, self.keys = "", 0, 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    @property
    def screen(self):
        return ESCAPES.sub("", self.raw)

    def wait(self, pattern, raw=False):
        deadline = time.monotonic() + 30
        while not (
            found := re.search(pattern, self.raw[self.seen :] if raw else ESCAPES.sub("", self.raw[self.seen :]))
        ):
            assert time.monotonic() < deadline, f"no {pattern!r} in: {self.screen[-1500:]}"
            if select.select([self.master], [], [], 0.1)[0]:
                try:
                    self.raw += os.read(self.master, 65536).decode(errors="replace")
                except OSError:
                    pytest.fail(f"no {pattern!r} before the program ended: {self.screen[-1500:]}")
        return found

    def press(self, keys):
        self.seen, self.keys = len(self.raw), self.keys + len(keys)
        os.write(self.master, keys.encode())


class Play(Terminal):
    def __init__(self, game, line="play"):
        env = game.env | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        super().__init__(lambda **how: game.spawn(line, env=env, **how))

    def asked(self):
        """Wait for the next question. The line editor switches bracketed paste on as it starts to listen."""
        start = self.seen + self.wait(r"\x1b\[\?2004h", raw=True).end()
        before, self.seen = ESCAPES.sub("", self.raw[self.seen : start]), start
        self.wait(r":\s*$")
        return before, " ".join(ESCAPES.sub("", self.raw[start:]).split())

    def answer(self, question, keys="", end="\r"):
        """Returns what was printed before the question."""
        before, asked = self.asked()
        assert question in asked, self.screen[-1500:]
        self.press(keys + end)
        return " ".join(before.split())

    def leave(self, key="\x04"):
        self.answer("", key, end="")
        self.wait("Everything is saved")
        assert self.process.wait(10) == 0
