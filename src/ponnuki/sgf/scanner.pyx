"""Scans SGF for the main line of each game, without recursion and without building a tree."""

cimport cython
from libc.string cimport memchr

from ponnuki._engine.codes cimport make_code
from ponnuki._engine.grid cimport BLACK, CELLS, EMPTY, PASS, SIDE, WHITE
from ponnuki.sgf.lexer cimport (
    AB, AW, B, C, GC, GM, NO_NAME, PL, SZ, W, Text, at, changes_stones, ends_with_move, find,
    is_blank, is_letter, is_node, is_property, marks_a_root, read_name, skip_blanks, skip_letters,
    value_end,
)

from ponnuki.errors import IllegalMoveError, InputError
from ponnuki.wording import quote

cdef enum:
    DEEPEST = 100_000
    MOST_SETUPS = 100_000
    MOST_GAMES = 500_000
    UNCHANGED = 3  # in a setup, beside EMPTY, BLACK and WHITE


@cython.final
cdef class Scanner:
    """After each scan_game(), the attributes describe that game."""

    # (name, value) as raw bytes, one for each value in the root node.
    cdef readonly list root
    cdef readonly int rows, cols
    # Codes for Moves.from_codes.
    cdef readonly bytearray moves
    # [moves before it, a color or UNCHANGED per cell, the side to move or 0, its line].
    # Setup nodes with no move between them share one entry.
    cdef readonly list setups

    cdef bytes data
    cdef Text text
    cdef Py_ssize_t offset
    cdef Py_ssize_t nodes  # of the main line so far
    cdef Py_ssize_t moves_before_node
    cdef Py_ssize_t counted_offset, counted_lines  # how far line_at() has got
    cdef Py_ssize_t games
    cdef bint has_size
    cdef bint has_root  # the game has a property that only a root node has

    def __cinit__(self, bytes data not None, bint double_byte):
        self.data = data
        self.text = Text(bytes=data, length=len(data), double_byte=double_byte)

    def scan_game(self):
        """Scan the next game. Return False if there is none."""
        if not self.find_game():
            return False
        self.games += 1
        if self.games > MOST_GAMES:
            self.refuse(f"the file has over {MOST_GAMES:,} games")
        self.has_size = self.has_root = False
        self.root, self.moves, self.setups = [], bytearray(), []
        self.rows = self.cols = SIDE
        self.nodes, self.moves_before_node = 1, 0
        self.scan_tree()
        return True

    cdef bint find_game(self) except -1:
        """Skip any prose, and stop inside the root node of the next game."""
        cdef const Text* text = &self.text
        cdef Py_ssize_t first_byte = -1 if self.games else skip_blanks(text, 0)
        cdef Py_ssize_t here, inner
        while self.offset < text.length:
            here = self.offset
            inner = skip_blanks(text, here + 1)
            if text.bytes[here] == c"(" and (is_node(text, inner) or is_property(text, inner)):
                self.offset = inner + (text.bytes[inner] == c";")
                return True
            if text.bytes[here] == c";" and (
                is_property(text, inner) or (here == first_byte and is_node(text, here))
            ):
                self.offset = inner
                return self.check_bare_root()
            if is_property(text, here) and self.starts_bare_root():
                return self.check_bare_root()
            if text.bytes[here] == c")" and self.games > 1 and not self.has_root:
                self.refuse("a ')' closes nothing: a variation would be read as a game")
            if self.offset == here:
                self.offset = skip_letters(text, here) if is_letter(text.bytes[here]) else inner
        return False

    cdef bint starts_bare_root(self) noexcept:
        """Is this property, outside any game, more than prose? If not, skip some of the prose."""
        cdef int name = read_name(&self.text, self.offset)
        cdef Py_ssize_t opening, closing
        if not changes_stones(name):
            return marks_a_root(name)
        opening = find(&self.text, c"(", self.offset, self.text.length)
        closing = find(&self.text, c")", self.offset, opening)
        if closing < opening or (opening < self.text.length and not self.is_root(opening + 2)):
            return True
        self.offset = opening
        return False

    cdef bint is_root(self, Py_ssize_t offset) noexcept:
        """Does the node that goes on from here have a property that only a root has?"""
        while offset < self.text.length and self.text.bytes[offset] not in b";()":
            if is_property(&self.text, offset) and marks_a_root(read_name(&self.text, offset)):
                return True
            offset = max(offset + 1, skip_letters(&self.text, offset))
        return False

    cdef bint check_bare_root(self) except -1:
        if self.games and not self.is_root(self.offset):
            self.refuse("nodes follow the ')' that ends a game")
        return True

    cdef int scan_tree(self) except -1:
        """The main line is every node before the first ')'."""
        cdef Py_ssize_t depth = 1, shallowest = 0  # since the main line ended
        cdef bint on_main_line = True
        cdef unsigned char byte
        while depth:
            if self.offset >= self.text.length:
                self.refuse_cut_short()
            byte = self.text.bytes[self.offset]
            if is_letter(byte) or byte == c"[":
                if depth == shallowest and changes_stones(read_name(&self.text, self.offset)):
                    self.refuse("moves follow a variation, so the main line is not clear")
                self.scan_property(on_main_line)
                continue
            if byte == c";":
                self.nodes += 1
                self.moves_before_node = len(self.moves) // 2
            elif byte == c")":
                depth -= 1
                shallowest = depth if on_main_line else min(shallowest, depth)
                on_main_line = False
            elif byte == c"(":
                depth += 1
                if depth > DEEPEST:
                    self.refuse(f"variations are nested more than {DEEPEST:,} deep")
            elif byte == c"]" and on_main_line:
                self.refuse("a ']' closes nothing")
            self.offset += 1
        return 0

    cdef int scan_property(self, bint on_main_line) except -1:
        cdef const Text* text = &self.text
        cdef Py_ssize_t first = self.offset, last = skip_letters(text, first), start, end
        cdef int name = read_name(text, first)
        cdef bint is_first_value = True
        cdef bytes root_name = self.data[first:min(last, first + 32)] if self.nodes == 1 else None
        self.offset = skip_blanks(text, last)
        while at(text, self.offset) == c"[":
            start = self.offset + 1
            end = self.end_of_value(name, start, is_first_value and name in (C, GC))
            if on_main_line:
                if root_name:
                    self.root.append((root_name, text.bytes[start:end]))
                if not is_first_value and name in (B, W):
                    self.refuse(f"move {len(self.moves) // 2} has more than one point")
                self.take_value(name, start, end)
            is_first_value = False
            self.offset = skip_blanks(text, end + (text.bytes[end] == c"]"))
        return 0

    cdef Py_ssize_t end_of_value(self, int name, Py_ssize_t start, bint is_comment) except -1:
        cdef const Text* text = &self.text
        cdef Py_ssize_t end = (
            find(text, c"]", start, text.length) if changes_stones(name) else value_end(text, start)
        )
        if end == text.length:
            self.refuse_cut_short()
        # A damaged name may have lost its ']'. Only a comment can really end like a move.
        if not is_comment and not changes_stones(name) and ends_with_move(text, start, end):
            return end - 5
        return end

    cdef int take_value(self, int name, Py_ssize_t start, Py_ssize_t end) except -1:
        start = min(skip_blanks(&self.text, start), end)
        while end > start and is_blank(self.text.bytes[end - 1]):
            end -= 1
        self.has_root |= marks_a_root(name)
        if name in (B, W):
            self.take_move(BLACK if name == B else WHITE, start, end)
        elif start == end:
            return 0
        elif name == NO_NAME and end - start == 2 and read_cell(&self.text, start) >= 0:
            self.refuse(f"the point {shown(self.data[start:end])} belongs to no property")
        elif changes_stones(name):
            self.take_stones(BLACK if name == AB else WHITE if name == AW else EMPTY, start, end)
        elif name == PL and memchr(b"Bb1Ww2", self.text.bytes[start], 6):
            self.current_setup()[2] = BLACK if self.text.bytes[start] in b"Bb1" else WHITE
        elif name == SZ and self.moves_before_node == 0 and not self.has_size:
            self.take_size(self.data[start:end])
        elif name == GM and self.moves_before_node == 0:
            self.take_game_type(self.data[start:end])
        return 0

    cdef int take_game_type(self, bytes value) except -1:
        if value.lower().lstrip(b"0") not in (b"1", b"go"):
            self.refuse(f"this is another game than Go: GM is {shown(value)}, and Go is 1")
        return 0

    cdef int take_size(self, bytes value) except -1:
        sides = [side.strip() for side in value.split(b":", 1)]
        if not all([side.isdigit() and len(side) < 10 for side in sides]):
            self.refuse(f"the size {shown(value)} is not a number, or two with a colon")
        cols, rows = int(sides[0]), int(sides[len(sides) - 1])
        if not (1 <= rows <= SIDE and 1 <= cols <= SIDE):
            self.refuse(f"the size is {shown(value)}, and the limit is 1 to {SIDE}")
        self.rows, self.cols, self.has_size = rows, cols, True
        return 0

    cdef int take_move(self, int color, Py_ssize_t start, Py_ssize_t end) except -1:
        cdef int code = read_cell(&self.text, start) if end - start == 2 else -1
        if code < 0:
            value = self.data[start:end]
            if value not in (b"", b"tt") and value.lower() != b"pass":
                self.refuse_move(value)
            code = PASS
        code = make_code(code, color)
        self.moves.append(code & 255)
        self.moves.append(code >> 8)
        return 0

    cdef int refuse_move(self, bytes value) except -1:
        number = len(self.moves) // 2 + 1
        if len(value) == 2 and value.isalpha():
            message = f"{shown(value)} is off the {self.rows}x{self.cols} board"
            raise IllegalMoveError(message, "off-board", number)
        self.refuse(f"move {number}: {shown(value)} is not a point")

    cdef int take_stones(self, int color, Py_ssize_t start, Py_ssize_t end) except -1:
        """One point, or a rectangle given by two corners, as in "aa:bc"."""
        cdef int row, col, first = -1, last = -1
        if end - start == 2 or (end - start == 5 and self.text.bytes[start + 2] == c":"):
            first, last = read_cell(&self.text, start), read_cell(&self.text, end - 2)
        if first < 0 or last < 0:
            self.refuse(f"the setup point {shown(self.data[start:end])} is off the board")
        cdef bytearray colors = self.current_setup()[1]
        for row in range(min(first, last) // SIDE, max(first, last) // SIDE + 1):
            for col in range(min(first % SIDE, last % SIDE), max(first % SIDE, last % SIDE) + 1):
                colors[row * SIDE + col] = color
        return 0

    cdef list current_setup(self):
        """A node's setup comes before its move, whatever the order of its properties."""
        cdef Py_ssize_t count = len(self.setups)
        if count and self.setups[count - 1][0] == self.moves_before_node:
            return self.setups[count - 1]
        if count == MOST_SETUPS:
            self.refuse(f"the game is set up over {MOST_SETUPS:,} times")
        colors = bytearray([UNCHANGED]) * <int>CELLS
        self.setups.append([self.moves_before_node, colors, 0, self.line_at(self.offset)])
        return self.setups[count]

    cdef Py_ssize_t line_at(self, Py_ssize_t offset) noexcept:
        """Offsets only grow, so each byte is counted once. LF, CRLF and CR all end a line."""
        cdef Py_ssize_t index
        for index in range(self.counted_offset, offset):
            self.counted_lines += at(&self.text, index) == c"\n" or (
                at(&self.text, index) == c"\r" and at(&self.text, index + 1) != c"\n"
            )
        self.counted_offset = max(self.counted_offset, offset)
        return self.counted_lines + 1

    cdef int refuse(self, str cause) except -1:
        raise InputError(cause, self.line_at(self.offset))

    cdef int refuse_cut_short(self) except -1:
        self.offset = min(self.offset, self.text.length - 1)
        self.refuse("the file is cut short: the game has no closing ')'")


cdef int read_cell(const Text* text, Py_ssize_t offset) noexcept nogil:
    """Two letters, the column first; -1 if no board has that point."""
    cdef unsigned col = at(text, offset) - c"a", row = at(text, offset + 1) - c"a"
    return <int>(row * SIDE + col) if row < SIDE and col < SIDE else -1


cdef str shown(bytes value):
    return quote(value[:99].decode("utf-8", "replace"))
