"""Signals that end the program only after it has cleaned up."""

import signal
import sys

# The signals, besides Ctrl-C, that programs send to end another.
_SIGNALS = "HUP TERM QUIT USR1 USR2 ALRM VTALRM PROF XCPU BREAK"


def exit_on_signals() -> None:
    """Exit through `finally` blocks, with the status that a shell would report."""
    for name in _SIGNALS.split():
        number = getattr(signal, f"SIG{name}", None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, frame: sys.exit(128 + received))
