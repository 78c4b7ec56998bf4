"""The parts of Chains that are off the hot path: setting up, looking and taking steps back."""

from libc.string cimport memset

from ponnuki._engine.grid cimport CELLS, SIDE, WALL, WHITE


cdef void clear(Chains* chains, int rows, int cols) noexcept nogil:
    cdef uint16_t slot
    cdef int row, col
    for slot in range(SLOTS):
        chains.color[slot] = WALL
        chains.root[slot] = slot
    for row in range(rows):
        for col in range(cols):
            chains.color[row * SIDE + col] = EMPTY


cdef void load(Chains* chains, const Position* position) noexcept nogil:
    cdef int color, row
    cdef uint32_t stones
    clear(chains, position.rows, position.cols)
    # No part of a legal position lacks a liberty, so nothing is captured on the way.
    for color in range(BLACK, WHITE + 1):
        for row in range(position.rows):
            stones = position.points[color][row]
            while stones:
                play_without_undo(chains, row * SIDE + lowest_bit(stones), color)
                stones &= stones - 1


cdef void revert(Chains* chains, Step step) noexcept nogil:
    cdef int kind = step_kind(step)
    if kind == PLACED:
        detach(chains, step_cell(step), step_detail(step))
    elif kind == MERGED:
        split(chains, step_cell(step))
    elif kind == REMOVED:
        put_back(chains, step_cell(step), step_color(step), step_detail(step))


cdef inline void detach(Chains* chains, size_t cell, int old_link) noexcept nogil:
    cdef size_t chain = chains.root[cell]
    chains.next[chain] = chains.next[cell]
    chains.size[chain] -= 1
    chains.pseudo_liberties[chain] -= count_empties(chains, cell)
    chains.next[cell] = old_link
    vacate(chains, cell)


cdef inline void split(Chains* chains, size_t small) noexcept nogil:
    cdef size_t large = chains.root[small], stone = small
    cdef int size = 0, pseudo_liberties = 0
    splice(chains, large, small)
    while size == 0 or stone != small:
        chains.root[stone] = small
        size += 1
        pseudo_liberties += count_empties(chains, stone)
        stone = chains.next[stone]
    chains.size[small] = size
    chains.size[large] -= size
    chains.pseudo_liberties[small] = pseudo_liberties
    chains.pseudo_liberties[large] -= pseudo_liberties


cdef inline void put_back(Chains* chains, size_t chain, int color, int size) noexcept nogil:
    cdef size_t stone = chain
    cdef int direction
    for _ in range(size):
        chains.color[stone] = color
        chains.root[stone] = chain
        for direction in range(4):
            chains.pseudo_liberties[chains.root[NEIGHBOURS[stone][direction]]] -= 1
        stone = chains.next[stone]
    chains.size[chain] = size
    chains.pseudo_liberties[chain] = 0


cdef void store(const Chains* chains, Position* position) noexcept nogil:
    cdef int row, col
    memset(position.points, 0, sizeof(position.points))
    for row in range(position.rows):
        for col in range(position.cols):
            position.points[chains.color[row * SIDE + col]][row] |= 1 << col


cdef int list_stones(const Chains* chains, size_t cell, uint16_t* stones) noexcept nogil:
    cdef int index, count = 0 if chains.color[cell] == EMPTY else chains.size[chains.root[cell]]
    for index in range(count):
        cell = stones[index] = chains.next[cell]
    return count


cdef int list_liberties(const Chains* chains, size_t cell, uint16_t* liberties) noexcept nogil:
    cdef uint16_t stones[CELLS]
    cdef uint8_t listed[SLOTS]
    cdef uint16_t stone, neighbour
    cdef int count = 0, size = list_stones(chains, cell, stones)
    memset(listed, 0, SLOTS)
    for stone in stones[:size]:
        for neighbour in NEIGHBOURS[stone][:4]:
            if chains.color[neighbour] == EMPTY and not listed[neighbour]:
                listed[neighbour] = True
                liberties[count] = neighbour
                count += 1
    return count


cdef Adjacency adjacency_of(int mover, int colors) noexcept:
    cdef Adjacency adjacent = Adjacency(friends=0, enemies=0, empties=0, last_friend=4)
    cdef int direction, color
    for direction in range(4):
        color = colors >> 2 * direction & 3
        if color == EMPTY:
            adjacent.empties += 1
        elif color == mover:
            adjacent.friends |= 1 << direction
            adjacent.last_friend = direction
        elif color == opponent(mover):
            adjacent.enemies |= 1 << direction
    return adjacent


cdef void fill_adjacencies() noexcept:
    cdef int colors
    for colors in range(256):
        ADJACENCIES[BLACK][colors] = adjacency_of(BLACK, colors)
        ADJACENCIES[WHITE][colors] = adjacency_of(WHITE, colors)


fill_adjacencies()
