// Sends the number in binary.
#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
    char text[64] = "";
    if (argc < 2 || std::scanf("%63s", text) != 1) return 1;
    if (argv[1][0] == '0') {
        const long n = std::strtol(text, nullptr, 10);
        for (int bit = 19; bit >= 0; --bit) std::printf("%ld", (n >> bit) & 1);
        std::puts("");
    } else {
        std::printf("%ld\n", std::strtol(text, nullptr, 2));
    }
}
