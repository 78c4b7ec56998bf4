// Codeforces Gym 105139G: the black and the white stones removed by each move. C++17.
//
// Every stone points at the root of its chain. A root keeps the chain's stones, and counts the
// edges from them to empty points: a liberty may count several times, but the count is zero
// exactly when the chain has none. Merging the smaller chain into the larger keeps moves cheap.

#include <cstdio>
#include <utility>
#include <vector>

// A cell is row * WIDTH + col, from 1, so the board has a border all around.
constexpr int SIDE = 19, WIDTH = SIDE + 2, CELLS = WIDTH * WIDTH;
constexpr int STEPS[] = {-WIDTH, WIDTH, -1, 1};
enum Color { BORDER, EMPTY, BLACK, WHITE };

Color color[CELLS];
int root[CELLS];  // a cell without a stone is its own root
int contacts[CELLS];
std::vector<int> stones[CELLS];

void merge_chains(int large, int small) {
    if (large == small) return;
    if (stones[large].size() < stones[small].size()) std::swap(large, small);
    for (int stone : stones[small]) {
        root[stone] = large;
        stones[large].push_back(stone);
    }
    contacts[large] += contacts[small];
}

// Returns the number of stones removed.
int remove_if_dead(int chain) {
    if (contacts[chain] > 0) return 0;
    for (int stone : stones[chain]) {
        color[stone] = EMPTY;
        root[stone] = stone;
        for (int step : STEPS) ++contacts[root[stone + step]];
    }
    return static_cast<int>(stones[chain].size());
}

// Returns the mover's stones removed, and the enemy's.
std::pair<int, int> play(int cell, Color mover) {
    Color enemy = mover == BLACK ? WHITE : BLACK;
    color[cell] = mover;
    stones[cell] = {cell};
    contacts[cell] = 0;
    for (int step : STEPS) {
        int near = cell + step;
        if (color[near] == EMPTY) ++contacts[root[cell]];
        if (color[near] == mover || color[near] == enemy) --contacts[root[near]];
        if (color[near] == mover) merge_chains(root[near], root[cell]);
    }
    int taken = 0;
    for (int step : STEPS) {
        if (color[cell + step] == enemy) taken += remove_if_dead(root[cell + step]);
    }
    return {remove_if_dead(root[cell]), taken};
}

int main() {
    for (int row = 1; row <= SIDE; ++row) {
        for (int col = 1; col <= SIDE; ++col) color[row * WIDTH + col] = EMPTY;
    }
    for (int cell = 0; cell < CELLS; ++cell) root[cell] = cell;
    int moves = 0, row = 0, col = 0;
    if (std::scanf("%d", &moves) != 1) return 1;
    for (int move = 0; move < moves && std::scanf("%d %d", &row, &col) == 2; ++move) {
        bool is_black = move % 2 == 0;
        auto [lost, taken] = play(row * WIDTH + col, is_black ? BLACK : WHITE);
        std::printf("%d %d\n", is_black ? lost : taken, is_black ? taken : lost);
    }
}
