// Called as: manager FROM_0 TO_0 FROM_1 TO_1, with the test on standard input.
// It prints a credit from 0 to 1, and a message on standard error.
#include <csignal>
#include <cstdio>
#include <cstring>

static int give(double credit, const char* message) {
    std::printf("%g\n", credit);
    std::fprintf(stderr, "%s\n", message);
    return 0;
}

int main(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN);
    int n = 0;
    if (argc < 5 || std::scanf("%d", &n) != 1) return 1;
    // Opening a FIFO waits for its other end, so the order matters: first the one to the solution.
    std::FILE* to_encoder = std::fopen(argv[2], "w");
    std::FILE* from_encoder = std::fopen(argv[1], "r");
    std::FILE* to_decoder = std::fopen(argv[4], "w");
    std::FILE* from_decoder = std::fopen(argv[3], "r");

    std::fprintf(to_encoder, "%d\n", n);
    std::fflush(to_encoder);
    char word[64] = "";
    if (std::fscanf(from_encoder, "%63s", word) != 1 || std::strspn(word, "01") != std::strlen(word))
        return give(0, "expected a word of 0 and 1");
    if (std::strlen(word) > 40) return give(0, "the word has more than 40 letters");

    std::fprintf(to_decoder, "%s\n", word);
    std::fflush(to_decoder);
    long long decoded = -1;
    if (std::fscanf(from_decoder, "%18lld", &decoded) != 1 || decoded != n)
        return give(0, "the number did not arrive");
    return std::strlen(word) <= 20 ? give(1, "the number arrived")
                                   : give(0.5, "the word has more than 20 letters");
}
