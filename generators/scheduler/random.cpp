// Usage: random SEED N K [MODE]
//   random   adds and serves equally often (the default)
//   idle     serves more often than it adds, so many requests find nothing
//   ties     two priorities only, and a queue that grows
//   backlog  adds for the first half, then serves
//   flood    adds for nine tenths, then serves
//   starve   tasks of priority 15 wait behind a stream of urgent ones; ids count down from N
#include <grader/random.hpp>

#include <cstddef>
#include <iostream>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    grader::Random random(argc, argv);
    const auto commands = static_cast<std::size_t>(random.integer_argument(2));
    const std::string mode = argc > 4 ? random.argument(4) : "random";
    if (mode != "random" && mode != "idle" && mode != "ties" && mode != "backlog" && mode != "flood" &&
        mode != "starve") {
        std::cerr << "unknown mode " << mode << '\n';
        return 2;
    }
    const auto wants_to_serve = [&](std::size_t command) {
        if (mode == "backlog") return 2 * command > commands;
        if (mode == "flood") return 10 * command > 9 * commands;
        if (mode == "starve") return 4 * command > commands && random.chance(50);
        return random.chance(mode == "idle" ? 65 : mode == "ties" ? 40 : 50);
    };

    std::cout << commands << ' ' << random.integer_argument(3) << '\n';
    std::vector<std::size_t> ids(commands);  // those from `added` on are unused
    std::iota(ids.begin(), ids.end(), 1);
    std::size_t added = 0;
    for (std::size_t command = 1; command <= commands; ++command) {
        const bool last_chance_to_serve = added == commands - 1;
        if (wants_to_serve(command) || last_chance_to_serve) {
            std::cout << "B\n";
            continue;
        }
        if (mode == "starve") {
            std::cout << "A " << commands - added << (4 * command > commands ? " 0\n" : " 15\n");
        } else {
            std::swap(ids[added], ids[added + random.index(commands - added)]);
            std::cout << "A " << ids[added] << ' ' << random.between(0, mode == "ties" ? 1 : 15) << '\n';
        }
        ++added;
    }
}
