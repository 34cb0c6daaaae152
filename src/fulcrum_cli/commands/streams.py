"""The standard streams, as pipes, consoles and Windows hand them over."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO

_READER_GONE = (errno.EPIPE, errno.EINVAL)  # Windows reports the second


def is_terminal(stream: TextIO | None) -> bool:
    """Windows calls every character device a terminal, NUL too; only a console has a mode."""
    if stream is None or stream.closed or not stream.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


class Stream:
    """A stream whose reader may leave, as `head` does. The command goes on unheard, and keeps its exit status."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.unheard = False

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)

    def isatty(self) -> bool:
        return is_terminal(self.stream)

    def write(self, text: str) -> int:
        with self._writing():
            self.stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._writing():
            self.stream.flush()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.unheard = True
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self.stream.fileno())  # so that the flush at exit is quiet
            if error.errno not in _READER_GONE:
                raise


def unheard() -> bool:
    """Whether standard output has lost its reader, so that nothing more need be printed."""
    return bool(getattr(sys.stdout, "unheard", False))


def _output(stream: TextIO | None) -> Stream:
    """Pipes and files get UTF-8 unless Python is told otherwise. A name that a code page lacks stops nothing."""
    if isinstance(stream, io.TextIOWrapper):
        keep = is_terminal(stream) or os.environ.get("PYTHONIOENCODING")
        stream.reconfigure(encoding=None if keep else "utf-8", errors="replace")
    return Stream(stream or io.StringIO())


@contextmanager
def outputs() -> Iterator[None]:
    with redirect_stdout(_output(sys.stdout)), redirect_stderr(_output(sys.stderr)):
        yield


def write_utf_8(text: str) -> None:
    """A report is UTF-8 wherever it is sent, whatever Python was told."""
    if not sys.stdout.isatty() and (reconfigure := getattr(sys.stdout, "reconfigure", None)):
        reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.write(text)
    sys.stdout.flush()


def piped_lines() -> Iterator[str]:
    """Standard input, as UTF-8 with any line ends. Bytes that are not text stay, for the parser to refuse."""
    if isinstance(sys.stdin, io.TextIOWrapper) and not is_terminal(sys.stdin):
        with suppress(io.UnsupportedOperation):  # a host program has begun to read it
            sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
    with suppress(OSError):
        yield from sys.stdin or ()
