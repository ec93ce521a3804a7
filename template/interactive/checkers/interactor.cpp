// Called as: interactor INPUT LOG ANSWER MAX_GUESSES. Status 0 accepts, 1 rejects, and 3 is its own failure.
#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
    int n = 0;
    int secret = 0;
    std::FILE* input = argc > 4 ? std::fopen(argv[1], "r") : nullptr;
    if (input == nullptr || std::fscanf(input, "%d %d", &n, &secret) != 2) return 3;
    const int max_guesses = std::atoi(argv[4]);

    std::printf("%d\n", n);
    for (int guesses = 1; guesses <= max_guesses; ++guesses) {
        std::fflush(stdout);
        long long guess = 0;
        if (std::scanf("%18lld", &guess) != 1 || guess < 1 || guess > n) {
            std::fprintf(stderr, "expected a guess from 1 to %d\n", n);
            return 1;
        }
        std::puts(guess == secret ? "correct" : guess < secret ? "higher" : "lower");
        if (guess != secret) continue;
        std::fprintf(stderr, "found with guess %d\n", guesses);
        return 0;
    }
    std::fprintf(stderr, "not found in %d guesses\n", max_guesses);
    return 1;
}
