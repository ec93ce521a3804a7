// Tries every number in turn, which is enough for the first subtask.
#include <cstdio>

int main() {
    int n = 0;
    if (std::scanf("%d", &n) != 1) return 1;
    for (int guess = 1; guess <= n; ++guess) {
        std::printf("%d\n", guess);
        std::fflush(stdout);
        char reply[16] = "";
        if (std::scanf("%15s", reply) != 1 || reply[0] == 'c') break;
    }
}
