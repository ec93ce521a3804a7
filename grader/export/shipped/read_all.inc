#include <cstdio>
#include <cstdlib>
#include <string>

// Exits with testlib's status for a failure of its own.
static std::string read_all(std::FILE* file) {
    std::string text;
    char buffer[1 << 16];
    while (file != nullptr && std::ferror(file) == 0 && std::feof(file) == 0)
        text.append(buffer, std::fread(buffer, 1, sizeof buffer, file));
    if (file != nullptr && std::ferror(file) == 0) return text;
    std::perror("cannot read a file");
    std::exit(3);
}
