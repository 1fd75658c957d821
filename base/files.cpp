#include "base/files.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <optional>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "base/assert.hpp"
#include "base/descriptors.hpp"
#include "base/input_error.hpp"
#include "base/lfs_pointer.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t read_ahead_bytes = std::size_t{64} << 10;
constexpr const char* standard_input_name = "standard input";

/// Taken from standard input, and not yet read.
std::string peeked_input;

[[noreturn]] void cannot_read(const std::string& name) {
    const std::string reason = std::generic_category().message(errno);
    throw InputError({name}, "cannot read it: " + reason, "check that the path names a file that you may read");
}

[[noreturn]] void cannot_write(const fs::path& path, int code = errno) {
    // A reader that has had enough is no mistake of the user's.
    if (code == EPIPE) throw std::system_error(code, std::generic_category(), path.string());
    throw InputError({path.string()}, "cannot write it: " + std::generic_category().message(code),
                     is_lack_of_space(code) ? "free some space, or write to another disk"
                                            : "name a file in a folder that you may write to");
}

std::string draft_name(const fs::path& path) {
    static std::atomic<unsigned> drafts;
    return (path.parent_path() / fmt::format(".stockade-{}-{}.draft", getpid(), drafts++)).string();
}

/// 1 for /dev/fd/1, which is where /dev/stdout leads.
std::optional<int> descriptor_named_by(const fs::path& path) {
    if (std::error_code absent; !fs::equivalent(path.parent_path(), "/dev/fd", absent)) return std::nullopt;
    return parse_number<int>(path.filename().string());
}

/// Where a link leads, whether or not a file is there yet. It stops at the name of a descriptor.
fs::path follow_links(const fs::path& path) {
    constexpr int links_max = 40;  // as in Linux
    fs::path target = path;
    for (int links = 0; links <= links_max; ++links) {
        std::error_code no_link;
        const fs::path next = fs::read_symlink(target, no_link);
        if (no_link || descriptor_named_by(target)) return target;
        target = target.parent_path() / next;
    }
    cannot_write(path, ELOOP);
}

/// A log cannot be made again, and the shell turns `-o *.ADM` into an output that is none of the inputs.
bool is_server_log(const fs::path& path) {
    if (std::error_code absent; !fs::is_regular_file(path, absent)) return false;
    const std::string extension = extension_of(path.generic_string());
    if (extension == ".adm" || extension == ".rpt") return true;

    std::string start(read_ahead_bytes, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    // This also makes the ASCII in UTF-16 searchable.
    std::erase(start, '\0');
    // Our scenarios, JSON, XML and pages may have any name, and may quote a log.
    const auto opens_file = [&](std::string_view opening) { return start.starts_with(opening); };
    if (start.empty() || std::ranges::any_of(std::array{"rules ", "# ", "{\n", "<?xml", "<!"}, opens_file))
        return false;
    return extension == ".log" || start.find("AdminLog started on ") != std::string::npos ||
           start.find("[stockade]") != std::string::npos;
}

}  // namespace

InputFile::InputFile(const fs::path& path) : InputFile(path == "-" ? standard_input_name : path.string(), "") {
    descriptor_ = path == "-" ? duplicate(STDIN_FILENO) : open_to_read(path);
    if (descriptor_ < 0) cannot_read(name_);
    if (path == "-") buffer_ = std::exchange(peeked_input, {});
    spdlog::debug("reading {}", printable(name_));
    // A pipe has no size, so this never waits for one.
    std::error_code no_size;
    if (const std::uintmax_t size = fs::file_size(path, no_size); !no_size && size <= lfs_pointer_bytes_max)
        refuse_lfs_pointer(peek(size), name_);
}

std::string_view peek_standard_input(std::size_t count) {
    InputFile input("-");
    input.peek(count);
    peeked_input = std::move(input.buffer_);
    return std::string_view(peeked_input).substr(0, count);
}

InputFile::InputFile(std::string name, std::string bytes) : name_(std::move(name)), buffer_(std::move(bytes)) {}

InputFile::InputFile(InputFile&& other) noexcept
    : name_(std::move(other.name_)),
      descriptor_(std::exchange(other.descriptor_, -1)),
      buffer_(std::move(other.buffer_)),
      position_(other.position_) {}

InputFile::~InputFile() {
    if (descriptor_ >= 0) close(descriptor_);
}

std::string_view InputFile::peek(std::size_t count) {
    STOCKADE_DEBUG_ASSERT(position_ <= buffer_.size());
    while (descriptor_ >= 0 && buffer_.size() - position_ < count) {
        buffer_.erase(0, std::exchange(position_, 0));
        const std::size_t held = buffer_.size();
        buffer_.resize(held + std::clamp(count - held, read_ahead_bytes, mebibyte));
        const ssize_t got = ::read(descriptor_, buffer_.data() + held, static_cast<unsigned>(buffer_.size() - held));
        if (got < 0 && errno != EINTR) cannot_read(name_);
        buffer_.resize(held + std::max<ssize_t>(got, 0));
        if (got == 0) close(std::exchange(descriptor_, -1));
    }
    return std::string_view(buffer_).substr(position_, count);
}

std::string_view InputFile::read(std::size_t count) {
    const std::string_view bytes = peek(count);
    position_ += bytes.size();
    return bytes;
}

std::string read_file(const fs::path& path, std::size_t bytes_max) {
    STOCKADE_ASSERT(bytes_max < SIZE_MAX);
    InputFile file(path);
    std::error_code size_unknown;
    const std::uintmax_t size = fs::file_size(path, size_unknown);
    if (size_unknown || size <= bytes_max) {
        // Asking for the limit would clear a large buffer for each small file. It may have grown since, though.
        const bool has_that_size = !size_unknown && file.peek(size + 1).size() <= size;
        const std::string_view bytes = file.read(has_that_size ? size : bytes_max + 1);
        if (bytes.size() <= bytes_max) return std::string(bytes);
    }
    throw InputError({file.name()},
                     fmt::format("it is larger than the limit of {} MiB for such a file", bytes_max / mebibyte),
                     "check that it is the right file, or split it");
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    const fs::path target = follow_links(path_);
    std::error_code reported_by_open;
    if (const std::optional<int> inherited = descriptor_named_by(target)) {
        // Opening it anew would lose the place of a shell's >> or >.
        descriptor_ = duplicate(*inherited);
    } else if (fs::exists(path_, reported_by_open) && !fs::is_regular_file(path_, reported_by_open)) {
        descriptor_ = open_to_write(path_);
    } else {
        if (is_server_log(target)) {
            throw InputError({path_.string()}, "writing it would replace a server's log",
                             "name a new file for the output, as in -o day.stlog *.ADM");
        }
        // Replace what a link points to, not the link.
        path_ = target;
        fs::create_directories(path_.parent_path(), reported_by_open);
        draft_ = draft_name(path_);
        leftover_.emplace(draft_);
        descriptor_ = create_to_write(draft_);
    }
    if (descriptor_ < 0) cannot_write(path_);
    spdlog::debug("writing {}", printable(path_.string()));
}

OutputFile::~OutputFile() {
    close(descriptor_);
    if (std::error_code ignored; !draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view bytes) {  // NOLINT(readability-make-member-function-const): the file changes
    while (!bytes.empty()) {
        const ssize_t written =
            ::write(descriptor_, bytes.data(), static_cast<unsigned>(std::min(bytes.size(), mebibyte)));
        if (written < 0 && errno != EINTR) cannot_write(path_);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

void OutputFile::publish() {
    STOCKADE_ASSERT(descriptor_ >= 0);
    if (!flush_to_disk(descriptor_)) cannot_write(path_);
    std::error_code failure;
    if (!draft_.empty()) fs::rename(draft_, path_, failure);
    if (failure) cannot_write(path_, failure.default_error_condition().value());
    draft_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.publish();
}

void refuse_unwritable(const fs::path& output) {
    // Opening a pipe and closing it again would end its reader.
    if (std::error_code absent; fs::is_fifo(output, absent)) return;
    const OutputFile never_published(output);
}

std::vector<fs::path> paths_in(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code ends_the_list;
    for (fs::directory_iterator at(folder, ends_the_list), end; at != end; at.increment(ends_the_list))
        paths.push_back(at->path());
    std::ranges::sort(paths);
    return paths;
}

void refuse_overwriting(const fs::path& output, std::span<const fs::path> inputs) {
    for (const fs::path& input : inputs) {
        std::error_code absent;
        // The shell may have redirected standard input from that very file.
        const bool is_standard_input = input == "-" || input == standard_input_name;
        if (is_standard_input ? is_open_on(STDIN_FILENO, output) : fs::equivalent(output, input, absent)) {
            throw InputError({output.string()}, "writing it would overwrite the input " + input.string(),
                             "choose another name for the output");
        }
    }
}

}  // namespace stockade
