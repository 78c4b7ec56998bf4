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

void ponnuki_fill_with_junk(char* first, char* last);

signed ponnuki_max_kill(char** ponnuki_first, char** ponnuki_last) {
    // The object may be too large for the stack, and zeros would hide an uninitialised member.
    // With volatile, the compiler cannot pick a value of its own for such a member.
    alignas(FoxAndGo2) static char ponnuki_memory[sizeof(FoxAndGo2)];
    ponnuki_fill_with_junk(ponnuki_memory, ponnuki_memory + sizeof(FoxAndGo2));
    FoxAndGo2* volatile ponnuki_solution = ::new (ponnuki_memory) FoxAndGo2;
    std::vector<std::string> ponnuki_board(ponnuki_first, ponnuki_last);
    return ponnuki_solution->maxKill(ponnuki_board);
}
