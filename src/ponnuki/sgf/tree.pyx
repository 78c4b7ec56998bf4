"""Step 2 of reading: tokens to the properties of a game's main line. The grammar is FF[4]'s:

    GameTree = "(" Node {Node} {GameTree} ")"
    Node     = ";" {Property}
    Property = NAME VALUE {VALUE}

The main line is every node before the first ')', so a depth serves in place of a stack.
Repairs start only at a token that the grammar refuses; docs/sgf-repairs.md lists them. After
an error the parse goes on, keeping nothing, to find where the next game starts.
"""

cimport cython
from libc.stdlib cimport free, realloc

from ponnuki.sgf.damage cimport (
    NOWHERE, before_blanks, end_of_unescaped, find_zeros, is_bare_move, is_property,
    record_resumes, swallowed_game, swallowed_stones, unclosed_bracket,
)
from ponnuki.sgf.prose cimport find_game
from ponnuki.sgf.tokens cimport (
    C, CLOSE, CUT_VALUE, END, GC, GM, JUNK, NAME, NO_NAME, NODE, OPEN, PB, PW, RN, SZ, VALUE, at,
    changes_stones, is_digit, is_plain_move, is_small, marks_a_root, next_token, read_name,
    skip_blanks, takes_a_number,
)

from ponnuki.wording import quote

cdef enum:
    DEEPEST = 100_000
    MOST_WARNINGS = 20

cdef str CUT_OFF = "the game is cut short: its last ')' is missing, and another game follows"


cdef Tree parse_game(Text text, Start start, int options):
    cdef Tree tree = Tree.__new__(Tree)
    tree.text, tree.options, tree.warnings = text, options, {}
    tree.is_grammatical = tree.on_main_line = True
    tree.node = -1
    tree.node_opening = tree.swallowed_opening = tree.other_game = NOWHERE
    tree.parse(start)
    return tree


@cython.final
cdef class Tree:
    def __dealloc__(self):
        free(self.values)

    cdef int parse(self, Start start) except -1:
        self.start, self.offset = start.offset, start.offset + (not start.is_bare)
        while True:
            self.parse_trees()
            self.reached = max(self.offset, self.searched)
            if self.error is not None and self.other_game != NOWHERE:
                return self.split()
            self.end, self.following = self.offset, find_game(&self.text, self.offset)
            self.reached = max(self.reached, self.following.offset)
            if at(&self.text, self.end) == c"[":
                self.warn(self.end, "a value follows the ')' that ends the game")
            if self.following.is_root or not self.following.is_bare:
                break
            self.offset = self.following.offset
            self.fail(self.offset, "nodes follow the ')' that ends the game")
        return 0

    # The grammar.

    cdef int parse_trees(self) except -1:
        """From after a '(' to after its ')'."""
        cdef Token token
        self.depth = 1
        while self.depth and (self.error is None or self.other_game == NOWHERE):
            if self.on_main_line:
                self.parse_plain_moves()
            token = next_token(&self.text, self.offset)
            self.offset = token.end
            if token.kind == NODE:
                self.start_node()
            elif token.kind == NAME:
                self.parse_property(token)
            elif token.kind == OPEN:
                self.open_tree(token)
            elif token.kind == CLOSE:
                self.close_tree()
            elif token.kind == JUNK:
                self.skip_junk(token)
            elif token.kind == VALUE:
                self.skip_nameless(token)
            elif token.kind == CUT_VALUE:
                return self.fail(token.start, "the file is cut short: a '[' has no ']'")
            elif token.kind == END:
                return self.fail(token.end - 1, "the file is cut short: the last ')' is missing")
        return 0

    cdef int parse_plain_moves(self) except -1:
        """A shortcut, for speed alone, over nodes that start like ";B[pd]"."""
        cdef int offset = skip_blanks(&self.text, self.offset), following
        while is_plain_move(&self.text, offset):
            following = skip_blanks(&self.text, offset + 6)
            if at(&self.text, following) == c"[":
                break
            self.start_node()
            self.keep(self.text.bytes[offset + 1], offset + 1, offset + 3, offset + 5)
            self.has_stones, self.offset, offset = True, offset + 6, following
        return 0

    cdef int open_tree(self, Token token) except -1:
        cdef Token first = next_token(&self.text, token.end)
        if first.kind == CLOSE:  # an empty variation is nothing
            self.offset = first.end
            return 0
        self.depth += 1
        self.in_node, self.node_opening = False, token.start
        if self.depth > DEEPEST and self.error is None:
            self.fail(token.start, f"variations are nested more than {DEEPEST:,} deep")
        if self.on_main_line and first.kind == NAME:
            if read_name(&self.text, first.start, first.end) == RN:
                self.warn(token.start, "skipped a diagram, which opens with RN and no ';'")
                self.on_main_line, self.diagram_depth = False, self.depth
        return 0

    cdef void close_tree(self) noexcept:
        self.depth -= 1
        self.in_node, self.node_opening = False, NOWHERE
        if 0 < self.depth < self.players_depth:  # each variation may name its own
            self.players_depth = 0
        if self.diagram_depth:
            if self.depth < self.diagram_depth:
                self.on_main_line, self.diagram_depth = self.error is None, 0
        else:
            self.shallowest = self.depth if self.on_main_line else min(self.shallowest, self.depth)
            self.on_main_line = False

    cdef void start_node(self) noexcept:
        if self.in_node:
            self.node_opening = NOWHERE
        self.node += 1
        self.in_node, self.swallowed_opening = True, NOWHERE

    cdef int parse_property(self, Token token) except -1:
        cdef int name = read_name(&self.text, token.start, token.end)
        if not self.in_node:  # the ';' after a '(' is missing
            self.start_node()
        if name == NO_NAME or token.end - token.start > 3:
            name = self.mended_name(token)
        if name != NO_NAME:
            self.check_name(name, token.start)
            self.parse_values(name, token.start)
        return 0

    cdef int parse_values(self, int name, int name_start) except -1:
        cdef bint is_first = True, takes_one = name in (C, GC) or takes_a_number(name)
        cdef int end
        cdef Token token
        while at(&self.text, skip_blanks(&self.text, self.offset)) == c"[":
            token = next_token(&self.text, self.offset)
            if token.kind == CUT_VALUE:
                break
            if takes_one and not is_first and self.is_stray_opening(token):
                break
            end, is_first = token.end - 1, False
            if takes_a_number(name):
                end = self.number_end(token.start + 1, end)
            if self.options & MEND_TEXT and not (changes_stones(name) or name in (GM, SZ)):
                end = self.mended_end(end)
            self.offset = end + (self.text.bytes[end] == c"]")
            self.check_value(token.start + 1, end)
            if changes_stones(name) and self.swallowed_opening > token.start:  # a point is no text
                self.fail(token.start, CUT_OFF)
            if self.on_main_line:
                self.keep(name, name_start, token.start + 1, end)
        return 0

    cdef int keep(self, int name, int name_start, int start, int end) except -1:
        cdef void* grown
        if self.count == self.capacity:
            grown = realloc(self.values, (2 * <size_t>self.capacity + 512) * sizeof(Value))
            if not grown:
                raise MemoryError
            self.values, self.capacity = <Value*>grown, 2 * self.capacity + 512
        self.values[self.count] = Value(name, name_start, self.node, start, end)
        self.count += 1
        return 0

    # Repairs.

    cdef int mended_name(self, Token token) except -1:
        """The name that an odd one stands for. With NO_NAME, the parse goes on after it."""
        cdef int index, name = read_name(&self.text, token.start, token.end)
        if is_bare_move(&self.text, token.start, token.end):
            self.offset = token.start + 3
            self.skip_junk(Token(JUNK, token.start, self.offset))
            return NO_NAME
        if name == NO_NAME and token.end - token.start <= 2:
            for index in range(token.start, token.end):
                name = name << 8 | self.text.bytes[index] ^ 32
            self.is_grammatical = False
            if self.on_main_line and (changes_stones(name) or marks_a_root(name)):
                self.warn(token.start, "read a name in small letters as if in capitals")
        return name

    cdef int number_end(self, int start, int bracket) except -1:
        """Where a number ends that has lost its ']' before a node, as in "BL[15;W[aa]"."""
        cdef int end = start
        while is_digit(self.text.bytes[end]) or self.text.bytes[end] in b"+-.":
            end += 1
        end = skip_blanks(&self.text, end)
        if end >= bracket or self.text.bytes[end] != c";" or not record_resumes(&self.text, end):
            return bracket
        self.is_grammatical = False
        if self.on_main_line:
            self.warn(end, "put back the ']' of a number")
        return end

    cdef int mended_end(self, int bracket) except -1:
        cdef int end = bracket
        # Without `searched`, the search would be made again for each value.
        if bracket >= self.searched and self.text.bytes[bracket] == c"]":
            end = end_of_unescaped(&self.text, bracket, &self.searched)
        if end != bracket:
            self.is_grammatical = False
            if self.on_main_line:
                self.warn(bracket, f"took {self.quoted(bracket, end)} for text with a bare ']'")
        return end

    cdef bint is_stray_opening(self, Token token) except -1:
        """Skip the first '[' of "[;B[aa]", if it stands where no value belongs."""
        if at(&self.text, token.start + 1) == c"[" or not record_resumes(
            &self.text, token.start + 1
        ):
            return False
        self.offset = token.start + 1
        self.skip_junk(Token(JUNK, token.start, self.offset))
        return True

    cdef int skip_junk(self, Token token) except -1:
        # In "(;GM1]FF[4]" no value has been read yet, so none can have ended too early.
        cdef bint is_harmless = self.count == 0 and is_property(&self.text, token.end)
        self.is_grammatical = False
        if find_zeros(&self.text, token.start, token.end) != NOWHERE:
            self.warn(token.start, "skipped a run of zero bytes, which may have been moves")
        elif self.on_main_line and self.text.bytes[token.start] == c"]" and not is_harmless:
            self.fail(token.start, "a ']' closes nothing")
        elif self.on_main_line:
            self.warn(token.start, f"skipped {self.quoted(token.start, token.end)}: it is not SGF")
        return 0

    cdef int skip_nameless(self, Token token) except -1:
        if self.is_stray_opening(token):
            return 0
        self.check_value(token.start + 1, token.end - 1)
        if self.on_main_line and token.end - token.start == 4 and (
            is_small(self.text.bytes[token.start + 1]) and is_small(self.text.bytes[token.end - 2])
        ):
            point = self.quoted(token.start + 1, token.end - 1)
            return self.fail(token.start, f"the point {point} belongs to no property")
        return self.skip_junk(token)

    # Signs of damage in what the grammar allows.

    cdef int check_name(self, int name, int offset) except -1:
        cdef bint is_repeated = self.players_depth > 0 and name in (PB, PW)
        if changes_stones(name):
            self.has_stones = True
            if self.depth == self.shallowest:
                self.fail(offset, "moves follow a variation, so the main line is not clear")
        elif marks_a_root(name) or is_repeated:
            if self.node_opening != NOWHERE:
                if self.has_root or self.has_stones or self.players_depth:
                    self.warn(offset, "a variation seems to be another game, after one cut short")
                self.note_other_game(self.node_opening)
            elif self.swallowed_opening != NOWHERE and self.node and marks_a_root(name):
                self.fail(self.swallowed_opening, CUT_OFF)
            self.has_root |= marks_a_root(name)
        if name in (PB, PW) and self.node_opening == NOWHERE and not self.players_depth:
            self.players_depth = self.depth
        return 0

    cdef int check_value(self, int start, int end) except -1:
        cdef int opening, bracket = unclosed_bracket(&self.text, start, end)
        cdef int zeros = find_zeros(&self.text, start, end)
        if zeros != NOWHERE:
            self.warn(zeros, "a value holds a run of zero bytes, which may have been moves")
        if bracket == NOWHERE:
            return 0
        opening = swallowed_game(&self.text, bracket)
        if swallowed_stones(&self.text, bracket, end):
            if self.on_main_line:
                tail = self.quoted(max(start, bracket - 3), end + 1)
                self.warn(bracket, f"a value ends in {tail}: it seems to have swallowed that")
        elif opening != NOWHERE:
            self.warn(opening, "a value seems to have swallowed the start of another game")
            self.swallowed_opening = opening
            self.note_other_game(opening)
        return 0

    cdef int note_other_game(self, int opening) except -1:
        if self.other_game == NOWHERE:
            self.other_game = opening
        elif opening != self.other_game and self.options & SPLIT_AT_ROOTS:
            self.fail(self.other_game, CUT_OFF)
        return 0

    cdef int split(self) except -1:
        """The game has failed, so what looked like the start of another was one."""
        cdef int cut = self.other_game
        if self.error_offset >= cut or self.error is CUT_OFF:
            self.error = CUT_OFF
            self.error_offset = min(self.error_offset, before_blanks(&self.text, cut))
        while self.count and self.values[self.count - 1].end > cut:
            self.count -= 1
        self.warnings = {text: offset for text, offset in self.warnings.items() if offset < cut}
        self.end, self.following, self.was_split = cut, Start(cut, False, False), True
        return 0

    # Reports.

    cdef int warn(self, int offset, str text) except -1:
        if self.error is None or offset < self.error_offset:
            if len(self.warnings) >= MOST_WARNINGS:
                text = "there are more warnings, from here on"
            self.warnings.setdefault(text, offset)
        return 0

    cdef int fail(self, int offset, str cause) except -1:
        if self.error is None:
            self.error, self.error_offset = cause, offset
        self.is_grammatical = self.on_main_line = False
        return 0

    cdef str quoted(self, int start, int end):
        return quote(self.text.bytes[start:min(end, start + 99)].decode("utf-8", "replace"))
