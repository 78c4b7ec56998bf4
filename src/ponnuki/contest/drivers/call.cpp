// Calls a C++ class. Input and output are in main.cpp, out of reach of the solution's macros, and
// no header is included here, so that none can clash with the solution's names.

#ifdef PONNUKI_UNTYPED_MAIN  // g++ lets main, and no other function, leave out its type
#define main signed ponnuki_unused_main
#else
#define main ponnuki_unused_main
#endif
#include "ponnuki_solution.cpp"
#undef main
#undef vector
#undef string

signed ponnuki_max_kill(char** ponnuki_first, char** ponnuki_last) {
    static FoxAndGo2 ponnuki_solution;  // not on the stack: it may hold large arrays
    std::vector<std::string> ponnuki_board(ponnuki_first, ponnuki_last);
    return ponnuki_solution.maxKill(ponnuki_board);
}
