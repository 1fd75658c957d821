// Reading and writing files. Every failure but a closed pipe is an InputError that names the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/leftovers.hpp"

namespace stockade {

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr std::size_t text_file_bytes_max = 64 * mebibyte;

/// A file read front to back. The path "-" is standard input.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);
    /// Bytes in memory, read as if they were a file called `name`.
    InputFile(std::string name, std::string bytes);
    InputFile(InputFile&& other) noexcept;
    InputFile& operator=(InputFile&&) = delete;
    ~InputFile();

    /// The path as the user gave it.
    const std::string& name() const { return name_; }

    /// The next `count` bytes, left unread; fewer only at the end. The view lasts until the next call.
    std::string_view peek(std::size_t count);
    /// Returns what `peek` would, and moves past it.
    std::string_view read(std::size_t count);

private:
    friend std::string_view peek_standard_input(std::size_t count);

    std::string name_;
    int descriptor_ = -1;
    std::string buffer_;
    std::size_t position_ = 0;
};

/// The first bytes of standard input, which the next InputFile of it reads again. The view lasts until then.
std::string_view peek_standard_input(std::size_t count);

/// A whole file. One larger than `bytes_max` is refused, before it is read where its size is known.
std::string read_file(const std::filesystem::path& path, std::size_t bytes_max = text_file_bytes_max);

/// A file written beside its path, which it replaces atomically. Folders above it are made.
/// It refuses to replace a server's log: an admin log, a script log or a game's console output.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Removes the file if it was never published.
    ~OutputFile();

    /// Hands the bytes to the operating system: they outlive this process.
    void write(std::string_view bytes);
    /// Waits until what was written is on the disk, and moves the file to its path. Writing may go on afterwards.
    void publish();

private:
    std::filesystem::path path_;
    std::string draft_;  ///< empty once published, and for a device, a pipe or a descriptor: those are written in place
    std::optional<Leftover> leftover_;
    int descriptor_ = -1;
};

/// Replaces a file atomically.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Refuses now an output that would fail only after long work. Folders above it are made.
void refuse_unwritable(const std::filesystem::path& output);

/// What is directly in a folder, in order. It is empty for one that cannot be read, of which reading will tell.
std::vector<std::filesystem::path> paths_in(const std::filesystem::path& folder);

/// Refuses an output that is one of `inputs`, under any name.
void refuse_overwriting(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

}  // namespace stockade
