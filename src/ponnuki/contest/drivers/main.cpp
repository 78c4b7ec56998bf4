// The program around call.cpp: `program ANSWER_FILE`.

#include <cstdio>
#include <cstring>

int ponnuki_max_kill(char** first, char** last);

// Up to 4 MB at each end, so that large arrays that are never used take no memory.
void ponnuki_fill_with_junk(char* first, char* last) {
    std::size_t size = last - first < 4 << 20 ? last - first : 4 << 20;
    std::memset(first, 0x5B, size);
    std::memset(last - size, 0x5B, size);
}

int main(int, char** arguments) {
    static char cells[19][20];
    char* rows[19];
    int side = 0;
    if (std::scanf("%d", &side) != 1) return 2;
    for (int row = 0; row < side; ++row) {
        rows[row] = cells[row];
        if (std::scanf("%19s", cells[row]) != 1) return 2;
    }
    int answer = ponnuki_max_kill(rows, rows + side);
    std::FILE* file = std::fopen(arguments[1], "w");
    return file && std::fprintf(file, "%d\n", answer) > 0 && std::fclose(file) == 0 ? 0 : 2;
}
