// Bytes that never change, such as an input or an output, wherever they are kept. Copies are cheap, and
// threads may share them.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/fd.hpp"
#include "base/units.hpp"

namespace grader {

// A file without a name, in memory.
Fd make_memory_file();

class Data {
public:
    Data() = default;
    static Data of(std::string bytes);
    static Data in_file(std::string path, Bytes size);

    // Opens the file now, so that a later rename or removal does not matter.
    static Data from_file(const std::string& path);
    // Takes over a file that may have no name. A small one is read and closed.
    static Data from_fd(Fd file);

    Bytes size() const { return size_; }

    // A descriptor with a position of its own, through which the bytes cannot be changed.
    Fd open() const;

    std::string read(Bytes offset, Bytes count) const;
    std::string text() const { return read(0, size_); }
    void for_each_chunk(const std::function<void(std::string_view)>& use) const;
    void write_to(const std::string& path) const;

private:
    friend class Reader;

    Bytes size_ = 0;
    std::shared_ptr<const std::string> bytes_;
    std::shared_ptr<const Fd> file_;
    std::string path_;
};

std::int64_t line_count(const Data& data);

// Reads Data of any size through one small buffer.
class Reader {
public:
    static constexpr Bytes chunk_size = 64 * kib;

    explicit Reader(Data data);

    // The bytes from `offset` on, as many as are at hand: empty only at the end. Valid until the next call.
    std::string_view at(Bytes offset);

private:
    Data data_;
    Fd opened_;
    std::string buffer_;
};

bool is_blank(const Data& data);  // empty, or only white space

}  // namespace grader
