#include "base/data.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader {
namespace {

void seal(const Fd& file) {
    ::fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL);
}

void fill(std::string& buffer, int fd, Bytes offset) {
    if (read_at(fd, buffer.data(), buffer.size(), static_cast<std::uint64_t>(offset)) != buffer.size()) {
        throw MachineError("a file became shorter while it was being read; run again");
    }
}

}  // namespace

Fd make_memory_file() {
    Fd file(::memfd_create("grader", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (!file) throw_errno("cannot create a file in memory");
    return file;
}

Data Data::of(std::string bytes) {
    Data data;
    data.size_ = static_cast<Bytes>(bytes.size());
    data.bytes_ = std::make_shared<const std::string>(std::move(bytes));
    return data;
}

Data Data::in_file(std::string path, Bytes size) {
    Data data;
    data.size_ = size;
    data.path_ = std::move(path);
    return data;
}

Data Data::from_file(const std::string& path) {
    return from_fd(open_file(path, O_RDONLY));
}

Data Data::from_fd(Fd file) {
    struct stat status {};
    if (::fstat(file.get(), &status) != 0) throw_errno("cannot read a file");
    if (status.st_size <= Reader::chunk_size) {
        std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
        fill(bytes, file.get(), 0);
        return of(std::move(bytes));
    }
    seal(file);
    Data data = in_file("/proc/self/fd/" + std::to_string(file.get()), status.st_size);
    data.file_ = std::make_shared<const Fd>(std::move(file));
    return data;
}

Fd Data::open() const {
    if (!path_.empty()) return open_file(path_, O_RDONLY);
    if (!bytes_) return open_file("/dev/null", O_RDONLY);
    Fd file = make_memory_file();
    write_all(file.get(), *bytes_, "a file in memory");
    ::lseek(file.get(), 0, SEEK_SET);
    seal(file);
    return file;
}

std::string Data::read(Bytes offset, Bytes count) const {
    count = std::min(count, size_ - offset);
    if (count <= 0) return "";
    if (bytes_) return bytes_->substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(count));
    std::string bytes(static_cast<std::size_t>(count), '\0');
    fill(bytes, file_ ? file_->get() : open().get(), offset);
    return bytes;
}

void Data::for_each_chunk(const std::function<void(std::string_view)>& use) const {
    Reader reader(*this);
    for (Bytes offset = 0; offset < size_;) {
        const std::string_view chunk = reader.at(offset);
        use(chunk);
        offset += static_cast<Bytes>(chunk.size());
    }
}

void Data::write_to(const std::string& path) const {
    const Fd file = open_file(path, O_WRONLY | O_CREAT | O_TRUNC);
    for_each_chunk([&](std::string_view chunk) { write_all(file.get(), chunk, path); });
}

std::int64_t line_count(const Data& data) {
    std::int64_t lines = 0;
    data.for_each_chunk(
        [&](std::string_view chunk) { lines += std::count(chunk.begin(), chunk.end(), '\n'); });
    return lines;
}

Reader::Reader(Data data) : data_(std::move(data)) {
    if (!data_.path_.empty() && !data_.file_) opened_ = data_.open();
}

std::string_view Reader::at(Bytes offset) {
    if (offset >= data_.size_) return {};
    if (data_.bytes_) return std::string_view(*data_.bytes_).substr(static_cast<std::size_t>(offset));
    buffer_.resize(static_cast<std::size_t>(std::min(chunk_size, data_.size_ - offset)));
    fill(buffer_, data_.file_ ? data_.file_->get() : opened_.get(), offset);
    return buffer_;
}

bool is_blank(const Data& data) {
    return data.size() <= kib && trim(data.text()).empty();
}

}  // namespace grader
