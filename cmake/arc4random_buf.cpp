// For the tarball's copy of libarchive, on systems whose C library lacks this function. See scripts/package.
#include <sys/random.h>

extern "C" __attribute__((visibility("hidden"))) void arc4random_buf(void* bytes, size_t size) noexcept {
    if (getrandom(bytes, size, 0) != static_cast<ssize_t>(size)) __builtin_trap();
}
