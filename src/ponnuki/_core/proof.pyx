"""What the kill loop found, as Python objects: the plan, the survivors and their eyes."""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from ponnuki._core.arguments cimport POINTS, read_color
from ponnuki._engine.grid cimport CELLS, NEIGHBOURS, Position, opponent
from ponnuki._engine.kill cimport LABELS, Siege, besiege, count_killed, is_chain
from ponnuki._core.position cimport read_position


def max_kill(position, attacker):
    """The greatest number of stones that `attacker` can remove by moving alone."""
    cdef Position stones
    cdef Siege siege
    cdef int defender = opponent(read_color(attacker))
    read_position(position, &stones)
    besiege(&siege, &stones, defender, False)
    return count_killed(&siege)


cdef class Proof:
    """The outcome of besieging one color of a position."""

    cdef Siege siege

    def __cinit__(self, position, color, *, bint attacks, bint suicide=False):
        """`color` is the attacker if `attacks`, and otherwise the defender."""
        cdef Position stones
        cdef int side = read_color(color)
        read_position(position, &stones)
        besiege(&self.siege, &stones, opponent(side) if attacks else side, suicide)

    def stones(self, *, bint killed):
        """The defender's stones that are killed, or those that are not."""
        cdef int cell
        return frozenset([
            POINTS[cell]
            for cell in range(CELLS)
            if is_chain(self.siege.label[cell])
            and (self.siege.round[self.siege.label[cell]] != 0) == killed
        ])

    def rounds(self):
        """The length of the longest series of kills in which each unlocks the next."""
        cdef int cell, rounds = 0
        for cell in range(CELLS):
            rounds = max(rounds, self.siege.round[self.siege.label[cell]])
        return rounds

    def moves(self):
        """Each liberty of a killed chain once: chain by chain, and a chain's eye last."""
        cdef uint8_t played[CELLS]
        cdef uint16_t chain
        cdef list moves = []
        memset(played, 0, CELLS)
        for chain in self.siege.killed[:self.siege.killed_count]:
            self.fill_liberties(chain, False, played, moves)
            if self.siege.last_eye[chain]:
                self.fill_liberties(chain, True, played, moves)
        return moves

    cdef int fill_liberties(self, int chain, bint in_eye, uint8_t* played, list moves) except -1:
        cdef uint16_t cell, neighbour
        for cell in self.siege.open_cells[:self.siege.empty_count]:
            if played[cell] or (self.siege.label[cell] == self.siege.last_eye[chain]) != in_eye:
                continue
            for neighbour in NEIGHBOURS[cell][:4]:
                played[cell] |= self.siege.label[neighbour] == chain
            if played[cell]:
                moves.append(POINTS[cell])
        return 0

    def survivors(self):
        """A pair for each surviving chain, in reading order: its stones, and its eyes."""
        cdef int cell, label
        cdef uint16_t owner
        cdef dict members = {}, eyes = {}
        for cell in range(CELLS):
            members.setdefault(self.siege.label[cell], []).append(POINTS[cell])
        for label in range(2, LABELS, 2):
            for owner in self.siege.owners[label][:4]:
                if owner:
                    eyes.setdefault(owner, []).append(frozenset(members[label]))
        return [(frozenset(members[chain]), tuple(eyes[chain])) for chain in sorted(eyes)]
