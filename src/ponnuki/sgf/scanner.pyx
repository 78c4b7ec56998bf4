"""Runs the syntax and the main line over each game of a text, and numbers the lines."""

cimport cython

from ponnuki.sgf.mainline.info cimport read_info
from ponnuki.sgf.mainline.replay cimport replay
from ponnuki.sgf.syntax.choice cimport Chooser, best_reading
from ponnuki.sgf.syntax.damage cimport find_zeros
from ponnuki.sgf.syntax.prose cimport Start, after_rootless_trees, find_game
from ponnuki.sgf.syntax.reading cimport Reading
from ponnuki.sgf.syntax.tokens cimport (
    ASCII_SAFE, CLOSE, NODE, NOWHERE, Text, Token, at, before_blanks, find, next_token,
    skip_blanks,
)

from ponnuki.errors import IllegalMoveError, InputError

cdef bytes BOM_UTF8 = b"\xef\xbb\xbf"


@cython.final
cdef class Scanner:
    """Yields (fields, error) for each game. Either may be None; with both, the game is partial.

    `codec`, if given, is that of all the text. `lines` is the number of line breaks before it.
    """

    cdef bytes data
    cdef Text text
    cdef Chooser chooser
    cdef int previous_end  # of the last game, or 0
    cdef bint previous_was_root_only  # as is a game that a stray ')' ends in its root
    cdef bint previous_was_cut_off
    cdef Token rootless_end  # what follows the latest run of games without a root
    cdef int counted_offset, counted_lines  # how far line_at() has got

    def __cinit__(self, bytes data not None, str codec, int lines):
        if len(data) >= 1 << 30:
            raise OverflowError("offsets are of 32 bits")
        self.data, self.counted_lines = data.removeprefix(BOM_UTF8), lines
        self.text = Text(self.data, <int>len(self.data), ASCII_SAFE)
        self.chooser = Chooser.__new__(Chooser)
        self.chooser.text, self.chooser.start = self.text, find_game(&self.text, 0)
        self.chooser.codec, self.chooser.has_utf8_mark = codec, len(self.data) < len(data)

    def __iter__(self):
        return self

    def __next__(self):
        cdef Start start = self.chooser.start
        if start.offset >= self.text.length:
            raise StopIteration
        cdef Reading reading = best_reading(self.chooser)
        self.check_text_before(reading, start)
        if self.previous_end and not (reading.has_root or reading.players_depth):
            self.check_rootless(reading)
        self.go_past(reading, start)
        packed, fault = replay(reading)
        if packed is None:
            return None, self.error_of(reading, fault)
        raw = self.data[reading.start:reading.end]
        fields = packed, read_info(reading), self.warnings_of(reading), raw
        return fields, self.error_of(reading, fault)

    def last_line(self):
        """The number of the line on which the text ends."""
        return self.line_at(self.text.length)

    cdef int go_past(self, Reading reading, Start start) except -1:
        self.previous_was_root_only = reading.node == 0 and not start.is_bare
        self.previous_end, self.previous_was_cut_off = reading.end, reading.was_cut_off
        self.chooser.start, self.chooser.last_family = reading.following, reading.text.family
        self.chooser.has_utf8_mark = BOM_UTF8 in self.data[reading.end:reading.following.offset]
        return 0

    cdef int check_text_before(self, Reading reading, Start start) except -1:
        """Warn if what was skipped as prose may have been part of a game."""
        cdef int zeros = find_zeros(&self.text, self.previous_end, start.offset)
        if zeros != NOWHERE:
            return reading.warn(zeros, "skipped a run of zero bytes, which may have been a game")
        if not start.is_bare:
            if self.previous_was_cut_off and next_token(&self.text, start.offset + 1).kind != NODE:
                reading.warn(start.offset, "the game has no ';', and its '(' may be a stray one")
            return 0
        cdef int last = before_blanks(&self.text, start.offset)
        cdef bint starts_a_line = find(&self.text, c"\n", last + 1, start.offset) < start.offset
        cdef bint follows_prose = skip_blanks(&self.text, self.previous_end) < start.offset
        if (follows_prose and not (start.is_root and starts_a_line)) or (
            self.previous_was_root_only and self.data[start.offset] != c";"
        ):
            reading.warn(start.offset, "the game has no '(', and its start may be lost")
        return 0

    cdef int check_rootless(self, Reading reading) except -1:
        """In "(;B[aa](;W[bb]))(;W[cc]))" a stray ')' makes the last variation look like a game."""
        if self.rootless_end.start < reading.end:
            self.rootless_end = after_rootless_trees(&reading.text, reading.end)
        if self.rootless_end.kind != CLOSE:
            return 0
        if self.rootless_end.start < reading.following.offset:
            cause = "a ')' closes nothing: a variation would be read as a game"
            return reading.fail(self.rootless_end.start, cause)
        return reading.warn(reading.start, "this may be a variation: a later ')' closes nothing")

    cdef tuple warnings_of(self, Reading reading):
        if not reading.warnings:
            return ()
        placed = sorted([(offset, text) for text, offset in reading.warnings.items()])
        return tuple([f"line {self.line_at(offset)}: {text}" for offset, text in placed])

    cdef object error_of(self, Reading reading, tuple fault):
        """Damage comes first, since it may be the cause of an illegal move."""
        if reading.error is not None:
            return InputError(reading.error, self.line_at(reading.error_offset))
        if fault is None:
            return None
        offset, cause, reason, move_number = fault
        if reason is None:
            return InputError(cause, self.line_at(offset))
        return IllegalMoveError(f"{cause} (line {self.line_at(offset)})", reason, move_number)

    cdef int line_at(self, int offset) noexcept:
        """Counts from the offset last asked for, which is near. LF, CRLF and CR end a line."""
        cdef int index, breaks = 0
        for index in range(min(offset, self.counted_offset), max(offset, self.counted_offset)):
            breaks += at(&self.text, index) == c"\n" or (
                at(&self.text, index) == c"\r" and at(&self.text, index + 1) != c"\n"
            )
        self.counted_lines += breaks if offset > self.counted_offset else -breaks
        self.counted_offset = offset
        return self.counted_lines + 1
