#include "judge/tasks/channel.hpp"

#include <sys/stat.h>

namespace grader::judge {
namespace {

Fd make_fifo(const Path& path) {
    if (::mkfifo(path.c_str(), 0600) != 0) throw_errno("cannot make the FIFO " + path.string());
    Fd read_end = open_file(path, O_RDONLY | O_NONBLOCK);
    const timespec never[2] = {};
    ::futimens(read_end.get(), never);
    return read_end;
}

// Not by its path, which a program may have removed.
Fd reopen_fifo(const Fd& end, int flags) {
    return open_file("/proc/self/fd/" + std::to_string(end.get()), flags | O_NONBLOCK);
}

Fd made_blocking(Fd end) {
    ::fcntl(end.get(), F_SETFL, 0);
    return end;
}

std::string read_what_waits(const Fd& end) {
    std::string bytes(static_cast<std::size_t>(bytes_waiting(end)), '\0');
    const ssize_t count = bytes.empty() ? 0 : ::read(end.get(), bytes.data(), bytes.size());
    bytes.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
    return bytes;
}

}  // namespace

Channel::Channel(const Path& writer_path, const Path& reader_path, Transcript* transcript,
                 std::string speaker)
    : near_{make_fifo(writer_path)}, transcript_(transcript), speaker_(std::move(speaker)) {
    if (transcript != nullptr) {
        far_ = {make_fifo(reader_path)};
        far_->write_end = reopen_fifo(far_->read_end, O_WRONLY);
    } else if (::link(writer_path.c_str(), reader_path.c_str()) != 0) {
        throw_errno("cannot link the FIFO " + reader_path.string());
    }
}

Fd Channel::open_for_reader() const {
    return made_blocking(reopen_fifo(readers_side().read_end, O_RDONLY));
}

Fd Channel::open_for_writer() const {
    return made_blocking(reopen_fifo(near_.read_end, O_WRONLY));
}

bool Channel::was_opened_by_writer() const {
    // Like a read, tee gives 0 only if there is neither data nor a writer. Unlike one, it takes nothing.
    const Pipe sink = make_pipe();
    return ::tee(near_.read_end.get(), sink.write_end.get(), 1, SPLICE_F_NONBLOCK) != 0 || is_closed();
}

bool Channel::was_written_to() const {
    struct stat status {};
    return ::fstat(near_.read_end.get(), &status) != 0 || status.st_mtime != 0;
}

bool Channel::is_empty() const {
    return pending_.empty() && bytes_waiting(near_.read_end) == 0 &&
           bytes_waiting(readers_side().read_end) == 0;
}

void Channel::relay(Pipe& far, bool is_over) {
    if (pending_.empty()) {
        pending_ = read_what_waits(near_.read_end);
        transcript_->add(speaker_, pending_);
    }
    if (pending_.empty() && is_over) far.write_end.close();
    const ssize_t written =
        pending_.empty() ? 0 : ::write(far.write_end.get(), pending_.data(), pending_.size());
    if (written > 0) pending_.erase(0, static_cast<std::size_t>(written));
}

void Channel::tend(bool writer_ended, bool reader_ended) {
    const bool is_over = !is_held() && (writer_ended || is_closed());
    if (far_) relay(*far_, is_over);
    is_draining_ = reader_ended;
    if (reader_ended) {
        if (!read_what_waits(readers_side().read_end).empty()) went_unread_ = true;
    } else if (is_over && !readers_side().write_end) {
        // A reader that comes late waits in open() for a writer, and one that comes and goes is enough.
        reopen_fifo(readers_side().read_end, O_WRONLY);
    }
}

pollfd Channel::next_event() const {
    if (far_ && !pending_.empty()) return {far_->write_end.get(), POLLOUT, 0};
    return {(far_ || is_draining_) && !is_closed() ? near_.read_end.get() : -1, POLLIN, 0};
}

}  // namespace grader::judge
