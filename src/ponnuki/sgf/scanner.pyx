"""Runs the steps of reading over each game of a text, and chooses between ways to read one."""

cimport cython

from ponnuki.sgf.damage cimport NOWHERE, before_blanks, find_zeros
from ponnuki.sgf.info cimport codec_of, declared_codec, read_info
from ponnuki.sgf.line cimport MainLine, replay_tree
from ponnuki.sgf.prose cimport Start, after_rootless_trees, find_game
from ponnuki.sgf.tokens cimport (
    CLOSE, HIGH_LEADS, NO_LEADS, NODE, SHIFT_JIS_LEADS, SZ, Leads, Text, Token, at, changes_stones,
    find, next_token, skip_blanks,
)
from ponnuki.sgf.tree cimport MEND_TEXT, SPLIT_AT_ROOTS, Tree, parse_game

from ponnuki.errors import IllegalMoveError, InputError

cdef enum:
    # So that time stays linear, parses look less far ahead once they have read the text this
    # many times, and at last there are no second tries.
    PASSES_BEFORE_SPLITS = 8
    MOST_PASSES = 32

cdef dict LEADS = {
    **dict.fromkeys(["cp932", "shift_jis_2004", "shift_jisx0213"], SHIFT_JIS_LEADS),
    **dict.fromkeys(["gb18030", "cp950", "big5hkscs", "johab"], HIGH_LEADS),
}


@cython.final
cdef class Scanner:
    """Yields (fields, error) for each game. Either may be None; with both, the game is partial.

    `codec` is the text's, whatever CA says: for certain, or else as long as the text fits it.
    """

    cdef bytes data
    cdef Text text
    cdef str certain_codec, declared
    cdef Start start  # of the next game
    cdef int previous_end  # of the last game, or 0
    cdef bint previous_was_root_only  # as is a game that a stray ')' ends in its root
    cdef bint previous_was_split
    cdef Token rootless_end  # what follows the latest run of games without a root
    cdef long long bytes_read  # by all parses
    cdef Leads last_leads
    cdef int counted_offset, counted_lines  # how far line_at() has got

    def __cinit__(self, bytes data not None, str codec, bint is_certain):
        if len(data) >= 1 << 30:
            raise OverflowError("offsets are of 32 bits")
        self.data, self.text = data, Text(data, <int>len(data), NO_LEADS)
        self.certain_codec, self.declared = codec if is_certain else None, codec
        self.start = find_game(&self.text, 0)

    def __iter__(self):
        return self

    def __next__(self):
        if self.start.offset >= self.text.length:
            raise StopIteration
        cdef Tree tree = self.best_tree()
        self.check_surroundings(tree)
        if self.previous_end and not (tree.has_root or tree.players_depth):
            self.check_rootless(tree)
        cdef MainLine line = replay_tree(tree)
        self.previous_was_root_only = tree.node == 0 and not self.start.is_bare
        self.previous_end, self.previous_was_split = tree.end, tree.was_split
        self.start, self.last_leads = tree.following, tree.text.leads
        fields = None
        if line.rows:
            info = read_info(tree)
            shape, warnings = (line.rows, line.cols), self.warnings_of(tree)
            fields = shape, info, warnings, line.codes(), line.starts, line.captures
        return fields, self.error_of(tree, line)

    # Where values end depends on the encoding, and the encoding is found from the values.

    cdef Tree best_tree(self):
        cdef Tree plain, tree, best, expected
        if self.has_read(MOST_PASSES):
            return self.parse(self.last_leads, 0)
        plain = self.mended_tree(NO_LEADS)
        if not (plain.declared in LEADS or is_in_doubt(plain)):
            return plain
        best = expected = plain
        best_rank = rank_of(plain)
        for leads in (SHIFT_JIS_LEADS, HIGH_LEADS):
            tree = self.mended_tree(leads)
            if LEADS.get(tree.declared) == leads:
                expected = tree
            if fits(tree) and (rank := rank_of(tree)) < best_rank:
                best, best_rank = tree, rank
        if best is not expected and (difference := first_difference(best, expected)) != NOWHERE:
            codec = codec_of(best)
            best.warn(difference, f"the moves depend on the encoding, which was taken for {codec}")
        return best

    cdef Tree mended_tree(self, Leads leads):
        """By the grammar; and only if that fails, with any bare ']' taken for text."""
        cdef Tree mended, strict = self.parse(leads, 0)
        if strict.is_grammatical:
            return strict
        mended = self.parse(leads, MEND_TEXT)
        return mended if mended.error is None else strict

    cdef Tree parse(self, Leads leads, int options):
        cdef Text text = Text(self.text.bytes, self.text.length, leads)
        if self.has_read(PASSES_BEFORE_SPLITS):
            options |= SPLIT_AT_ROOTS
        cdef Tree tree = parse_game(text, self.start, options)
        tree.declared, tree.codec = self.declared or declared_codec(tree), self.certain_codec
        self.bytes_read += tree.reached - tree.start
        return tree

    cdef bint has_read(self, long long times) noexcept:
        return self.bytes_read > times * (self.text.length + 4096)

    # Reports.

    cdef int check_surroundings(self, Tree tree) except -1:
        """Warn if what was skipped as prose may have been part of a game."""
        cdef int gap = self.previous_end
        cdef int zeros = find_zeros(&self.text, gap, tree.start)
        if zeros != NOWHERE:
            return tree.warn(zeros, "skipped a run of zero bytes, which may have been a game")
        if not self.start.is_bare:
            if self.previous_was_split and next_token(&self.text, tree.start + 1).kind != NODE:
                tree.warn(tree.start, "the game has no ';', and its '(' may be a stray one")
            return 0
        cdef int last = before_blanks(&self.text, tree.start)
        cdef bint starts_a_line = find(&self.text, c"\n", last + 1, tree.start) < tree.start
        cdef bint follows_prose = skip_blanks(&self.text, gap) < tree.start
        if (follows_prose and not (self.start.is_root and starts_a_line)) or (
            self.previous_was_root_only and self.data[tree.start] != c";"
        ):
            tree.warn(tree.start, "the game has no '(', and its start may be lost")
        return 0

    cdef int check_rootless(self, Tree tree) except -1:
        """If damage ends a game early, its other variations look like games, until a spare ')'."""
        if self.rootless_end.start < tree.end:
            self.rootless_end = after_rootless_trees(&tree.text, tree.end)
        if self.rootless_end.kind != CLOSE:
            return 0
        if self.rootless_end.start < tree.following.offset:
            cause = "a ')' closes nothing: a variation would be read as a game"
            return tree.fail(self.rootless_end.start, cause)
        return tree.warn(tree.start, "this may be a variation: a later ')' closes nothing")

    cdef tuple warnings_of(self, Tree tree):
        if not tree.warnings:
            return ()
        placed = sorted([(offset, text) for text, offset in tree.warnings.items()])
        return tuple([f"line {self.line_at(offset)}: {text}" for offset, text in placed])

    cdef object error_of(self, Tree tree, MainLine line):
        """Damage comes first, since it may be the cause of an illegal move."""
        if tree.error is not None:
            return InputError(tree.error, self.line_at(tree.error_offset))
        if line.error is None:
            return None
        number = self.line_at(line.error_offset)
        if line.reason is None:
            return InputError(line.error, number)
        return IllegalMoveError(f"{line.error} (line {number})", line.reason, line.move_count + 1)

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


cdef tuple rank_of(Tree tree):
    """Less is better. A record that is valid in the encoding that it names beats all."""
    is_valid = fits(tree) and tree.is_grammatical and codec_of(tree) == tree.declared
    return not is_valid, tree.error is not None, len(tree.warnings), not fits(tree)


cdef bint fits(Tree tree) except -1:
    """Was it read as the encoding of its text requires?"""
    return LEADS.get(codec_of(tree), NO_LEADS) == tree.text.leads


cdef bint is_in_doubt(Tree tree) noexcept:
    """Could a character's second byte have been taken for a backslash or a ']'?"""
    cdef int offset = tree.start
    cdef bint may_end_early = tree.following.is_bare or (
        skip_blanks(&tree.text, tree.end) < tree.following.offset
    )
    if may_end_early or not tree.is_grammatical:
        for offset in range(tree.start, tree.end):
            if tree.text.bytes[offset] >= 0x80:
                return True
        return False
    while offset < tree.end:
        offset = find(&tree.text, c"\\", offset + 1, tree.end)
        if offset < tree.end and tree.text.bytes[offset - 1] >= 0x80:
            return True
    return False


cdef int first_difference(Tree one, Tree other) except -2:
    """The first move, setup or size that only one of two readings has, or NOWHERE."""
    return min(stone_offsets(one) ^ stone_offsets(other), default=NOWHERE)


cdef set stone_offsets(Tree tree):
    cdef int index
    return {
        tree.values[index].start
        for index in range(tree.count)
        if changes_stones(tree.values[index].name) or tree.values[index].name == SZ
    }
