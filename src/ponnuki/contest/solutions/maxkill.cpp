// TopCoder SRM 594, FoxAndGo2: the most white stones that Black can kill. C++17.
//
// A region of empty points is an eye of a chain if all its points touch that chain. A chain with
// fewer than two eyes can be killed, and then no region beside it is an eye of anything. Repeat:
// the chains that are left cannot be killed (Benson, 1976).

#include <bitset>
#include <iostream>
#include <string>
#include <vector>

class FoxAndGo2 {
    // A point is bit row * WIDTH + col. The spare column keeps a shift from joining two rows.
    static constexpr std::size_t SIDE = 19, WIDTH = SIDE + 1;
    using Points = std::bitset<SIDE * WIDTH>;

    static Points with_neighbours(const Points& points) {
        return points | points << 1 | points >> 1 | points << WIDTH | points >> WIDTH;
    }

    // The connected sets of points that hold `symbol`.
    static std::vector<Points> components(const std::vector<std::string>& board, char symbol) {
        Points left;
        for (std::size_t row = 0; row < board.size(); ++row) {
            for (std::size_t col = 0; col < board[row].size(); ++col) {
                left[row * WIDTH + col] = board[row][col] == symbol;
            }
        }
        std::vector<Points> found;
        for (std::size_t start = 0; start < left.size(); ++start) {
            if (!left[start]) continue;
            Points reached = Points().set(start), before;
            while (reached != before) {
                before = reached;
                reached = with_neighbours(reached) & left;
            }
            left ^= reached;
            found.push_back(reached);
        }
        return found;
    }

public:
    int maxKill(std::vector<std::string> board) {
        std::vector<Points> regions = components(board, '.');
        Points killed, before;
        const std::vector<Points> chains = components(board, 'o');
        do {
            before = killed;
            for (const Points& chain : chains) {
                const Points around = with_neighbours(chain);
                int eyes = 0;
                for (const Points& region : regions) eyes += (region & ~around).none();
                if (eyes >= 2) continue;
                killed |= chain;
                std::vector<Points> unspoiled;
                for (const Points& region : regions) {
                    if ((region & around).none()) unspoiled.push_back(region);
                }
                regions = unspoiled;
            }
        } while (killed != before);
        return static_cast<int>(killed.count());
    }
};

// TopCoder takes the class alone: leave this out there.
int main() {
    std::size_t side = 0;
    std::cin >> side;
    std::vector<std::string> board(side);
    for (std::string& row : board) std::cin >> row;
    std::cout << FoxAndGo2().maxKill(board) << '\n';
}
