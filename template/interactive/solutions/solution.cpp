// Halves the range with each guess.
#include <cstdio>

int main() {
    int low = 1;
    int high = 0;
    if (std::scanf("%d", &high) != 1) return 1;
    for (char reply[16] = ""; reply[0] != 'c';) {
        const int guess = (low + high) / 2;
        std::printf("%d\n", guess);
        std::fflush(stdout);
        if (std::scanf("%15s", reply) != 1) return 1;
        if (reply[0] == 'h') low = guess + 1;
        if (reply[0] == 'l') high = guess - 1;
    }
}
