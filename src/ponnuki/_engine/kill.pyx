"""The greedy kill loop. See kill.pxd for the terms."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ponnuki._engine.bits cimport lowest_bit
from ponnuki._engine.grid cimport EMPTY, NEIGHBOURS, opponent

# Four labels are compared at once as the 16-bit lanes of a word.
cdef extern from *:
    const uint64_t LANE_ONES "0x0001000100010001ULL"
    const uint64_t LANE_TOPS "0x8000800080008000ULL"

# For each chain, a linked list of the eyes (anyone's) that it touches. Edge 0 ends a list.
cdef struct Borders:
    uint16_t first[LABELS]
    uint16_t next[4 * CELLS + 1]
    uint16_t region[4 * CELLS + 1]


cdef void besiege(
    Siege* siege, const Position* position, int defender, bint suicide
) noexcept nogil:
    cdef uint16_t parent[LABELS]
    cdef Borders borders
    memset(siege, 0, sizeof(Siege))
    cdef int labels = label_runs(siege, position, defender)
    join_runs(siege, position, defender, parent, labels)
    list_open_cells(siege, position.points[EMPTY])
    siege.empty_count = siege.open_count
    list_open_cells(siege, position.points[opponent(defender)])
    find_owners(siege, siege.open_count if suicide else siege.empty_count)
    count_eyes(siege, labels)
    link_borders(siege, &borders)
    condemn_weak_chains(siege, parent, labels)
    kill_in_turn(siege, &borders)


cdef int count_killed(const Siege* siege) noexcept nogil:
    cdef int cell, stones = 0
    for cell in range(CELLS):
        stones += siege.round[siege.label[cell]] != 0
    return stones


cdef inline uint32_t run_starts(uint32_t stones) noexcept nogil:
    return stones ^ stones << 1 | 1


cdef int label_runs(Siege* siege, const Position* position, int defender) noexcept nogil:
    """Number the runs of each row, and return a bound on the numbers used.

        o o . . o .        1 1 2 2 3 4
        . o o . . .   ->   6 7 7 8 8 8     (5 is skipped, to keep stones odd)
    """
    cdef int row, col, label = 0
    cdef uint32_t stones, starts
    for row in range(position.rows):
        stones = position.points[defender][row]
        starts = run_starts(stones)
        label += is_chain(label) == <bint>(stones & 1)
        for col in range(position.cols):
            label += starts & 1
            starts >>= 1
            siege.label[row * SIDE + col] = label
    return label + 1


cdef inline size_t find(uint16_t* parent, size_t run) noexcept nogil:
    cdef size_t root = parent[parent[run]]  # nearly always far enough, and it needs no test
    while parent[root] != root:
        root = parent[root]
    parent[run] = root
    return root


cdef void join_runs(
    Siege* siege, const Position* position, int defender, uint16_t* parent, int labels
) noexcept nogil:
    """Give runs of one kind that touch the same label: the lowest among them."""
    cdef const uint32_t* stones = position.points[defender]
    cdef uint32_t overlaps, full = (1 << position.cols) - 1
    cdef size_t upper, lower
    cdef int row, run, cell
    for run in range(labels):
        parent[run] = run
    for row in range(1, position.rows):
        # One bit per pair of overlapping runs: where the overlap begins.
        overlaps = full & ~(stones[row] ^ stones[row - 1])
        overlaps &= run_starts(stones[row]) | run_starts(stones[row - 1])
        while overlaps:
            cell = row * SIDE + lowest_bit(overlaps)
            upper = find(parent, siege.label[cell - SIDE])
            lower = find(parent, siege.label[cell])
            parent[max(upper, lower)] = min(upper, lower)
            overlaps &= overlaps - 1
    for run in range(labels):
        parent[run] = parent[parent[run]]
    for cell in range(CELLS):
        siege.label[cell] = parent[siege.label[cell]]


cdef void list_open_cells(Siege* siege, const uint32_t* masks) noexcept nogil:
    cdef int row, count = siege.open_count
    cdef uint32_t mask
    for row in range(SIDE):
        mask = masks[row]
        while mask:
            siege.open_cells[count] = row * SIDE + lowest_bit(mask)
            count += 1
            mask &= mask - 1
    siege.open_count = count


cdef inline uint64_t owner_lanes(const Siege* siege, size_t region) noexcept nogil:
    cdef uint64_t lanes
    memcpy(&lanes, siege.owners[region], sizeof(lanes))
    return lanes


cdef inline void set_owners(Siege* siege, size_t region, uint64_t lanes) noexcept nogil:
    memcpy(siege.owners[region], &lanes, sizeof(lanes))


cdef inline uint64_t labels_around(const Siege* siege, size_t cell) noexcept nogil:
    cdef uint64_t lanes = 0
    cdef int direction
    for direction in range(4):
        lanes |= <uint64_t>siege.label[NEIGHBOURS[cell][direction]] << 16 * direction
    return lanes


cdef inline uint64_t differing(uint64_t lanes, uint64_t others) noexcept nogil:
    """The top bit of each lane that differs from the same lane of `others`."""
    return ((lanes ^ others | LANE_TOPS) - LANE_ONES) & LANE_TOPS


cdef inline uint64_t keep_lanes(uint64_t lanes, uint64_t tops) noexcept nogil:
    return lanes & (tops - (tops >> 15))


cdef void find_owners(Siege* siege, int count) noexcept nogil:
    """Keep for each region the labels that are next to all of its first `count` cells."""
    cdef uint64_t around[CELLS]
    cdef uint64_t common[CELLS]
    cdef uint64_t others, lanes, missing
    cdef size_t region
    cdef int index
    for index in range(count):
        around[index] = labels_around(siege, siege.open_cells[index])
        set_owners(siege, siege.label[siege.open_cells[index]], around[index])
    # Kept apart from the last loop, in which each cell of a region waits for the one before.
    for index in range(count):
        lanes = owner_lanes(siege, siege.label[siege.open_cells[index]])
        others = around[index]
        missing = LANE_TOPS
        for _ in range(4):
            missing &= differing(lanes, others)
            others = others << 16 | others >> 48
        common[index] = keep_lanes(lanes, missing ^ LANE_TOPS)
    for index in range(count):
        region = siege.label[siege.open_cells[index]]
        set_owners(siege, region, owner_lanes(siege, region) & common[index])


cdef void count_eyes(Siege* siege, int labels) noexcept nogil:
    """Drop repeats and regions' own labels from the owners, and count what is left."""
    cdef uint64_t lanes, wanted
    cdef int region, place
    for region in range(2, labels, 2):
        lanes = owner_lanes(siege, region)
        wanted = (lanes & LANE_ONES) << 15
        for place in range(1, 4):
            wanted &= differing(lanes, lanes << 16 * place)
        set_owners(siege, region, keep_lanes(lanes, wanted))
        if wanted:
            for place in range(4):
                siege.eye_count[siege.owners[region][place]] += 1


cdef void link_borders(const Siege* siege, Borders* borders) noexcept nogil:
    cdef uint16_t eye_cells[CELLS]
    cdef int index, direction, count = 0, edge = 0
    cdef size_t cell, neighbour
    for index in range(siege.open_count):
        cell = eye_cells[count] = siege.open_cells[index]
        count += owner_lanes(siege, siege.label[cell]) != 0
    memset(borders.first, 0, sizeof(borders.first))
    for cell in eye_cells[:count]:
        # Neighbours that are not chains get lists too: never read, and cheaper than a test.
        for direction in range(4):
            neighbour = siege.label[NEIGHBOURS[cell][direction]]
            edge += 1
            borders.region[edge] = siege.label[cell]
            borders.next[edge] = borders.first[neighbour]
            borders.first[neighbour] = edge


cdef inline void condemn_if(Siege* siege, bint weak, size_t chain, int round) noexcept nogil:
    siege.killed[siege.killed_count] = chain
    siege.killed_count += weak
    siege.round[chain] += weak * round


cdef void condemn_weak_chains(Siege* siege, const uint16_t* parent, int labels) noexcept nogil:
    # A skipped label looks like a chain with no stones: killing it changes nothing.
    cdef int chain
    for chain in range(1, labels, 2):
        condemn_if(siege, (parent[chain] == chain) & (siege.eye_count[chain] < 2), chain, 1)


cdef void kill_in_turn(Siege* siege, const Borders* borders) noexcept nogil:
    """Work through the condemned chains. Each spoils the eyes beside it, which may condemn more."""
    cdef int turn = 0
    cdef size_t chain, edge
    while turn < siege.killed_count:
        chain = siege.killed[turn]
        edge = borders.first[chain]
        while edge:
            if owner_lanes(siege, borders.region[edge]):
                spoil(siege, borders.region[edge], chain)
            edge = borders.next[edge]
        turn += 1


cdef inline void spoil(Siege* siege, size_t region, size_t victim) noexcept nogil:
    cdef size_t owner
    cdef bint weak
    for owner in siege.owners[region][:4]:
        siege.eye_count[owner] -= 1
        siege.last_eye[owner] = region if owner == victim else siege.last_eye[owner]
        weak = (siege.eye_count[owner] == 1) & is_chain(owner)
        condemn_if(siege, weak, owner, siege.round[victim] + 1)
    set_owners(siege, region, 0)
