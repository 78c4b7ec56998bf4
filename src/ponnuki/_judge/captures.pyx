"""Judge mode for captures: plain text in, the judge's output out, a chunk at a time."""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from ponnuki._engine.chains cimport Chains, Outcome, clear, play_without_undo
from ponnuki._engine.grid cimport BLACK, CELLS, EMPTY, SIDE, WHITE, opponent
from ponnuki._judge.lines cimport completes_crlf, is_line_end, is_space

from ponnuki.errors import InputError
from ponnuki.wording import counted, quote

cdef enum:
    NONE = -1
    MOST_DIGITS = 18  # any such number fits in 64 bits
    LONGEST_WORD = 32
    LOOKAHEAD = 6  # the bytes of "19 19\n"

cdef str OFF_BOARD = f"is off the board: rows and columns run from 1 to {SIDE}"

# A line of output, padded so that writing it is one copy of a fixed size.
cdef struct Answer:
    char text[7]
    unsigned char length

# By the color that loses stones, less one, and their number.
cdef Answer ANSWERS[2][CELLS + 1]


def judge(chunks, write):
    """Answer the moves in `chunks` of plain text, calling `write` after each chunk."""
    cdef Reader reader = Reader()
    for chunk in chunks:
        reader.feed(chunk, write)
    reader.feed(b"\n", write)
    reader.check_complete()


@cython.final
@cython.internal
cdef class Reader:
    cdef Chains chains
    cdef int64_t announced  # the count line's number, or NONE before it
    cdef int64_t played
    cdef int64_t row  # of a move whose column is still to come, or NONE
    cdef int64_t line
    cdef int64_t count_line
    cdef int64_t last_line  # the latest with a number on it
    cdef char word[LONGEST_WORD]  # the start of a number that a chunk may have cut
    cdef int word_length
    cdef bint after_return
    cdef char* output  # valid during feed() only

    def __cinit__(self):
        clear(&self.chains, SIDE, SIDE)
        self.announced = self.row = NONE
        self.line = 1

    cdef int feed(self, bytes chunk, write) except -1:
        cdef const unsigned char* at = chunk
        cdef const unsigned char* end = at + len(chunk)
        # A move takes four bytes or more and its answer six or fewer.
        cdef bytearray answers = bytearray(len(chunk) * 3 // 2 + 2 * sizeof(Answer))
        cdef char* start = answers
        self.output = start
        try:
            while at < end:
                if self.word_length == 0 and self.row == NONE and not self.after_return:
                    at = self.play_plain_moves(at, end)
                if at < end:
                    self.take(at[0])
                    at += 1
        finally:
            if self.output != start:
                write(start[:self.output - start])
        return 0

    cdef const unsigned char* play_plain_moves(
        self, const unsigned char* at, const unsigned char* end
    ) noexcept nogil:
        """Play while the text is "row col" and a blank. Anything else is left to take()."""
        cdef char* output = self.output
        cdef int64_t played = self.played, line = self.line
        cdef const unsigned char* cursor
        cdef size_t row, col
        while played < self.announced and end - at >= LOOKAHEAD:
            cursor = at
            row = read_coordinate(&cursor)
            if row >= SIDE or not is_space(cursor[0]):
                break
            cursor += 1
            col = read_coordinate(&cursor)
            if col >= SIDE or not (cursor[0] == c"\n" or is_space(cursor[0])):
                break
            if self.chains.color[row * SIDE + col] != EMPTY:
                break
            self.last_line = line
            line += cursor[0] == c"\n"
            at = cursor + 1
            output = answer_move(&self.chains, row * SIDE + col, played, output)
            played += 1
        self.output, self.played, self.line = output, played, line
        return at

    cdef int take(self, unsigned char byte) except -1:
        if completes_crlf(byte, &self.after_return):
            return 0
        if not is_line_end(byte) and not is_space(byte):
            self.word[self.word_length] = byte
            self.word_length += 1
            if self.word_length < LONGEST_WORD:
                return 0
        if self.word_length:
            self.take_number(self.read_word())
        if is_line_end(byte):
            self.end_line()
        return 0

    cdef int64_t read_word(self) except -1:
        cdef int64_t number = 0
        cdef int index, length = self.word_length
        cdef int first = length > 1 and self.word[0] in b"+-"
        for index in range(first, length):
            if not c"0" <= self.word[index] <= c"9":
                self.refuse_word("is not a whole number")
        if length - first > MOST_DIGITS:
            self.refuse_word("is too large a number")
        for index in range(first, length):
            number = 10 * number + (self.word[index] - c"0")
        if self.word[0] == c"-":
            self.refuse_word(
                "is negative, so it is not a count of moves" if self.announced == NONE
                else OFF_BOARD
            )
        self.word_length = 0
        return number

    cdef int refuse_word(self, str cause) except -1:
        word = self.word[:self.word_length].decode("utf-8", "replace")
        raise InputError(f"{quote(word)} {cause}", self.line)

    cdef int take_number(self, int64_t number) except -1:
        self.last_line = self.line
        if self.announced == NONE:
            self.announced, self.count_line = number, self.line
        elif self.row == NONE:
            self.row = number
        else:
            self.take_move(self.row, number)
            self.row = NONE
        return 0

    cdef int take_move(self, int64_t row, int64_t col) except -1:
        if self.played == self.announced:
            self.refuse_extra_move()
        if not (1 <= row <= SIDE and 1 <= col <= SIDE):
            raise InputError(f"move {self.played + 1}: {row} {col} {OFF_BOARD}", self.line)
        cdef size_t cell = (row - 1) * SIDE + col - 1
        if self.chains.color[cell] != EMPTY:
            raise InputError(f"move {self.played + 1}: {row} {col} is occupied", self.line)
        self.output = answer_move(&self.chains, cell, self.played, self.output)
        self.played += 1
        return 0

    cdef int refuse_extra_move(self) except -1:
        raise InputError(f"too many moves: the count line says {self.announced}", self.line)

    cdef int end_line(self) except -1:
        if self.row == NONE:
            self.line += 1
            return 0
        if self.line == self.count_line and self.played == 0:
            raise InputError(
                "the count line is missing: the input must start with the number of moves",
                self.line,
            )
        if self.played == self.announced:
            self.refuse_extra_move()
        raise InputError(f"move {self.played + 1} has a row but no column", self.line)

    cdef int check_complete(self) except -1:
        if self.announced == NONE:
            raise InputError("the input is empty: expected the number of moves", 1)
        if self.played < self.announced:
            raise InputError(
                f"too few moves: the input ends after {counted(self.played, 'move')}, "
                f"and the count line says {self.announced}",
                self.last_line,
            )
        return 0


cdef inline size_t read_coordinate(const unsigned char** cursor) noexcept nogil:
    """Read "1" to "19" as 0 to 18, without a branch. Other text gives 19 or more, or
    leaves the cursor on a byte that is not a blank."""
    cdef size_t first = <unsigned char>(cursor[0][0] - c"0")
    cdef size_t second = <unsigned char>(cursor[0][1] - c"0")
    cdef size_t has_two = second <= 9
    cursor[0] += 1 + has_two
    return (first + (9 * first + second) * has_two - 1) | -<size_t>(first > 9)


cdef inline char* answer_move(
    Chains* chains, size_t cell, int64_t played, char* output
) noexcept nogil:
    cdef int color = WHITE if played & 1 else BLACK
    cdef Outcome outcome = play_without_undo(chains, cell, color)
    cdef int loser = color if outcome.lost else opponent(color)
    cdef const Answer* answer = &ANSWERS[loser - 1][outcome.taken + outcome.lost]
    memcpy(output, answer, sizeof(Answer))
    return output + answer.length


cdef int fill_answer(Answer* answer, int black, int white) except -1:
    cdef bytes text = f"{black} {white}\n".encode("ascii")
    answer.length = len(text)
    memcpy(answer.text, <const char*>text, len(text))
    return 0


cdef int fill_answers() except -1:
    cdef int stones
    for stones in range(CELLS + 1):
        fill_answer(&ANSWERS[BLACK - 1][stones], stones, 0)
        fill_answer(&ANSWERS[WHITE - 1][stones], 0, stones)
    return 0


fill_answers()
